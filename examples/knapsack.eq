# What to pack, with room for 15 kg.
maximize: 10tent + 7stove + 6rope + 4camera + 3book
8tent + 5stove + 4rope + 2camera + book <= 15
stove <= tent    # no cooking without shelter
