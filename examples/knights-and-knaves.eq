# Each of three islanders always tells the truth (1) or always lies (0).
ann + ben = 1                # Ann says that Ben lies.
ben + cat = 1                # Ben says that Cat lies.
2cat + ann + ben <= 2        # Cat says that both the others lie: if she is truthful they do,
cat + ann + ben >= 1         # and if she is not, one of them does not.
