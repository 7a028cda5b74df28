"""The OLED, by the commands that the SSD1306, SH1106 and SSD1309 share: page addressing only."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C

# A chip that lacks a command takes its argument for a column address, which does no harm.
_SET_UP = const(
    b"\x00"  # commands follow
    b"\xe3\xe3"  # NOP, as the argument of any command that a failed transfer cut short
    b"\xd5\x80\xa8\x3f\xd3\x00\x40"  # clock; 64 rows, from the first
    b"\xa1\xc8\xda\x12"  # the way the glass is wired
    b"\x8d\x14\x20\x02"  # charge pump (SSD1306), page addressing (SSD1306, SSD1309)
    b"\xd9\xf1\xdb\x30\xa4\xa6"  # pre-charge, VCOMH; show the RAM, not inverted
)
_LIGHTS = const((b"\x00\x81\xcf\xaf", b"\x00\x81\x08\xaf", b"\x00\xae"))  # bright, dim, off
_BLANK = const(2)
_STATUS_OFF = const(0x40)
# A page's second span costs 6 bytes and a call, so a shorter run of unchanged columns is sent along.
_GAP = const(b"\0\0\0\0\0\0\0\0")
_SAME_PAGE = const(-1)
_BLIND_CHECKS = const(10)


class Oled:
    """Never raises for the bus: `address` becomes None, and a later `check` takes the panel back."""

    def __init__(self, i2c: "I2C") -> None:
        self.frame = bytearray(1024)
        self.address: int | None = None
        self._i2c = i2c
        self._frame = memoryview(self.frame)
        self._shown = memoryview(bytearray(1024))
        self._header = bytearray(b"\x80\xb0\x80\x00\x80\x10\x40")  # page, column low and high; data
        self._column_header = memoryview(self._header)[2:]
        self._status = bytearray(1)
        self._light = 0
        self._wanted_offset: int | None = None
        self._offset = 0
        self._blind = 0  # checks left until a panel with no status is set up again, just in case

    def show(self) -> None:
        frame, shown = self._frame, self._shown
        if frame == shown:
            return
        try:
            for start in range(0, 1024, 128):
                new = frame[start : start + 128]
                old = shown[start : start + 128]
                if new != old and self.address:
                    # Long integers and bytes methods find the changed columns with no loop over them.
                    bits = int.from_bytes(new, "big") ^ int.from_bytes(old, "big")
                    rest = bits.to_bytes(128, "big").lstrip(b"\0")
                    page = start >> 7
                    while rest:
                        column = 128 - len(rest)
                        width = rest.find(_GAP)
                        if width < 0:
                            width = len(rest.rstrip(b"\0"))
                        self._send(self.address, page, column, new[column : column + width])
                        page = _SAME_PAGE
                        rest = rest[width:].lstrip(b"\0")
        except OSError:
            self.address = None
        shown[:] = frame

    def set_offset(self, offset: "int | None") -> None:
        """The RAM column at the glass's left edge; None to ask the chip."""
        if offset != self._wanted_offset:
            self._wanted_offset = offset
            self._connect()

    def set_light(self, level: int) -> None:
        """0 is bright, 1 dim, 2 blank."""
        if level != self._light:
            self._light = level
            # In full: a loss of power cannot be seen on a panel that is off.
            self._connect()

    def check(self) -> None:
        """Set the panel up again if it was lost, or is off when it should be on."""
        if self._blind > 1 and self.address:
            self._blind -= 1
        elif self._blind or not self.address or not self._as_left(self.address):
            self._connect()

    def _as_left(self, address: int) -> bool:
        status = self._read_status(address)
        return status != 0xFF and bool(status & _STATUS_OFF) == (self._light == _BLANK)

    def _read_status(self, address: int) -> int:
        try:
            self._i2c.readfrom_mem_into(address, 0, self._status)
        except OSError:
            return 0xFF
        return self._status[0]

    # rare
    def _connect(self) -> None:
        for address in b"\x3c\x3d":
            try:
                self._i2c.writeto(address, _SET_UP)
                offset = self._wanted_offset
                if offset is None:
                    # The SH1106 has 132 columns around the glass's 128, and gives itself away here,
                    # though some pass for an SSD1306 at the first reading after power-on.
                    self._read_status(address)
                    offset = 2 if self._read_status(address) & 0x0F == 8 else 0
                self._offset = offset
                for start in range(0, 1024, 128):
                    self._send(address, start >> 7, 0, self._shown[start : start + 128])
                # Last, because the RAM holds noise at power-on.
                self._i2c.writeto(address, _LIGHTS[self._light])
            except OSError:
                continue
            self._blind = 0 if self._as_left(address) else _BLIND_CHECKS
            self.address = address
            return
        self.address = None

    def _send(self, address: int, page: int, column: int, data: memoryview) -> None:
        column += self._offset
        header = self._header
        header[1] = 0xB0 | page & 7
        header[3] = column & 0x0F
        header[5] = 0x10 | column >> 4
        self._i2c.writevto(address, (self._column_header if page == _SAME_PAGE else header, data))
