"""same_picture.py A.png B.png SIDE: two sheets of one square frame differ only in their captions."""
import sys

from PIL import Image, ImageChops

HEADER, MARGIN, CORNER = 46, 16, 6  # as in src/draw/sheet.c
EVENTS = 30  # one line of them, at the top of the frame

first, second = (Image.open(path).convert("RGB") for path in sys.argv[1:3])
side = int(sys.argv[3])
assert first.size == second.size, "the sheets' sizes differ"
frame = (MARGIN, HEADER + EVENTS, MARGIN + side, HEADER + side - CORNER)
assert len(set(first.crop(frame).getdata())) > 100, "the frame is blank"
assert ImageChops.difference(first.crop(frame), second.crop(frame)).getbbox() is None, "the frames differ"
assert len(set(second.crop((0, 0, second.width, HEADER - 1)).getdata())) > 1, "there is no title"
