"""What a watcher is told when it may watch no longer."""

from tablehost.refusal import Refusal
from tablehost.room.state import Seat
from tablehost.text import Text

DELETED = Refusal(
    "room_deleted",
    # It names nobody: a server that finds a room gone cannot tell its founder's deed from old age.
    Text("This room was deleted, with all that was in it.", "这个房间及其全部内容已被删除。"),
)
_LEFT = Refusal("no_seat", Text("You have left this room.", "你已离开这个房间。"))
_REMOVED = Refusal("removed", Text("The founder removed you from this room.", "房主已把你移出这个房间。"))
_MOVED = Refusal("seat_moved", Text("Your seat was moved to another phone.", "你的座位已转到另一部手机。"))


def farewell(seat: Seat) -> Refusal:
    return _REMOVED if seat.removed else _LEFT if seat.left else _MOVED
