"""Ganak's count of an exported formula: ganak.py FORMULA.cnf"""

import os
import sys
from pathlib import Path

from pyganak import Counter

counter = Counter()
lines = [line.split() for line in Path(sys.argv[1]).read_text().splitlines() if line[0] != "c"]
counter.new_vars(int(lines[0][2]))
counter.add_clauses([list(map(int, words[:-1])) for words in lines[1:]])
output = os.fdopen(os.dup(1), "w")
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Ganak prints as it goes
print(counter.count(), file=output, flush=True)
