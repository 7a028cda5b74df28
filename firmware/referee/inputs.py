"""What a person can do to the device. An input is one of these numbers, or a tag's UID as bytes."""

LEFT = 1
RIGHT = 2
OK = 3
BACK = 4  # back, released before it became MENU
MENU = 5  # back, held
CROWDED = 6  # several tags are in the reader's field at once
REDRAW = 7  # no person: something that screens show has changed, such as the reader's presence
