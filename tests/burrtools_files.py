"""Small BurrTools puzzles."""


def burrtools(shapes, uses, grid=0):
    voxels = "".join('<voxel x="{}" y="{}" z="{}">{}</voxel>'.format(*shape) for shape in shapes)
    problem = f'<problem><shapes>{uses}</shapes><result id="0"/></problem>'
    body = f'<gridType type="{grid}"/><shapes>{voxels}</shapes><problems>{problem}</problems>'
    return f'<?xml version="1.0"?>\n<puzzle version="2">{body}</puzzle>\n'


CUBE = burrtools([(2, 2, 2, "#" * 8), (2, 1, 1, "##")], '<shape id="1" count="4"/>')
