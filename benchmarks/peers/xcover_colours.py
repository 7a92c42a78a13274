"""xcover's count of a DLX file with colours: xcover_colours.py FILE"""

import sys
from pathlib import Path

from xcover import covers

items, *options = Path(sys.argv[1]).read_text().splitlines()
primary, secondary = map(str.split, items.split("|"))
print(sum(1 for _ in covers(list(map(str.split, options)), primary, secondary, colored=True)))
