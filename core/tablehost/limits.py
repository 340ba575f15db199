"""Every limit, declared once. The reference page is generated from this module."""

from dataclasses import dataclass

from tablehost.refusal import Refusal
from tablehost.text import Text


@dataclass(frozen=True)
class Limit:
    most: int
    what: Text

    def __str__(self) -> str:
        return f"at most {self.most:,} {self.what.en}"

    def refusal(self, code: str = "over_limit", field: str | None = None) -> Refusal:
        message = Text("That is over a limit: at most {most:,} {what}.", "超出上限：{what}最多为 {most:,}。")
        return Refusal(code, message.format(most=self.most, what=self.what), field)

    def check(self, amount: int, field: str | None = None) -> None:
        if amount > self.most:
            raise self.refusal(field=field)


LINE = Limit(8_000, Text("characters in a line", "一条消息的字数"))
NAME = Limit(24, Text("characters in a nickname", "昵称的字数"))
TITLE = Limit(120, Text("characters in a title", "标题的字数"))
ITEM = Limit(200, Text("characters in an option or a face", "一个选项或牌面的字数"))
ITEMS = Limit(500, Text("items in a list", "一个列表的项数"))
DEPOSITS = Limit(20, Text("entries in a deposit from one seat", "每个座位在一张卡片中存入的条数"))
DICE = Limit(100, Text("dice in a throw", "一次掷出的骰子数"))
SIDES = Limit(1_000_000, Text("sides on a die, or points added to a throw", "骰子的面数或加减的点数"))
TIE_BREAKS = Limit(20, Text("rounds of tie-breaks on a roll", "掷骰平局加赛的轮数"))
SECONDS = Limit(86_400, Text("seconds on a countdown", "倒计时的秒数"))
FRAME = Limit(131_072, Text("bytes in a move", "一次操作的字节数"))
CHARACTER_CARD = Limit(16_777_216, Text("bytes in a character card", "角色卡文件的字节数"))
SEATS = Limit(250, Text("seats in a room", "一个房间的座位数"))
ARRIVALS = Limit(2_000, Text("arrivals in a room's lifetime", "一个房间累计的入座次数"))
CAST = Limit(6, Text("personas in a room", "一个房间的角色数"))
ADOPTED = Limit(24, Text("imported personas kept by a room", "一个房间保存的导入角色数"))
EMBLEM = Limit(16, Text("characters in a persona's emblem", "角色徽记的字数"))
PNG_CHUNKS = Limit(20_000, Text("chunks in a PNG", "PNG 文件的数据块数"))
CHARACTER = Limit(LINE.most, Text("characters in a description or a personality", "角色描述或性格的字数"))
# Parsing holds up every thread, and its cost follows the number of values far more than their length.
JSON_MARKS = Limit(400_000, Text("commas and brackets in a character card", "角色卡中的逗号与括号数"))
PROPOSALS = Limit(3, Text("guests proposed by personas in ten minutes", "角色每十分钟提议邀请的客人数"))
MEMORY = Limit(65_536, Text("bytes in a mind's memory", "一个角色记忆的字节数"))
OPEN_CARDS = Limit(8, Text("open cards on the table", "桌上进行中的卡片数"))
HELD_CARDS = Limit(24, Text("sealed or long-lived cards on the table", "桌上已封存或长期保留的卡片数"))
PRIVATE_CARDS = Limit(64, Text("private cards on the table from one seat", "每个座位放在桌上的私密卡片数"))
FINISHED_CARDS = Limit(8, Text("finished cards kept on the table", "桌上保留的已结束卡片数"))
SILENCE = Limit(600, Text("seconds of silence before a card closes", "卡片无人响应后自动结束的秒数"))
PAUSE = Limit(3_600, Text("seconds in a pause", "一次暂停的秒数"))
TAKE_OVER = Limit(90, Text("seconds to object to a stand-in founder", "反对他人暂代房主的时限秒数"))
TRANSFER = Limit(300, Text("seconds to use a link that moves a seat", "转移座位链接的有效秒数"))
CARTRIDGE = Limit(100_000, Text("characters in a cartridge", "一个卡带的字数"))
SHELF = Limit(30, Text("cartridges on one's own shelf", "自己的游戏架上的卡带数"))
SHELVES = Limit(
    1_000, Text("cartridges on all of a server's own shelves", "一台服务器上个人游戏架的卡带总数")
)
CHECKS = Limit(120, Text("studio checks a minute from one address", "每个地址每分钟在工坊检查的次数"))
DRY_RUNS = Limit(
    40,
    Text(
        "dry runs, saves and own games a minute from one address",
        "每个地址每分钟试运行、保存或载入卡带的次数",
    ),
)
DRAFTINGS = Limit(
    6, Text("drafts from rulebooks an hour from one address", "每个地址每小时按规则书起草的次数")
)
STUDIO_QUEUE = Limit(8, Text("checks, or dry runs, waiting in the studio", "工坊中排队的检查或试运行数"))
CHECK_SECONDS = Limit(30, Text("seconds for a check in the studio", "工坊中一次检查的秒数"))
DRY_RUN_SECONDS = Limit(60, Text("seconds for a dry run in the studio", "工坊中一次试运行的秒数"))
DRAFT_SECONDS = Limit(1_200, Text("seconds for a draft in the studio", "工坊中一次起草的秒数"))
CARTRIDGE_VALUES = Limit(20_000, Text("values in a cartridge, aliases expanded", "卡带展开别名后的值的个数"))
RULEBOOK = Limit(20_000, Text("characters in a rulebook to compile", "待编译规则的字数"))
ATTEMPTS = Limit(4, Text("drafts of one rulebook by a model", "模型为一份规则撰写的稿数"))
NESTING = Limit(40, Text("levels of nesting in a cartridge or a fact", "卡带或游戏数据的嵌套层数"))
EXPRESSION = Limit(500, Text("characters in a cartridge's expression", "卡带中一个表达式的字数"))
NUMBER = Limit(10**12, Text("as the size of a number in a game", "游戏中一个数的绝对值"))
FACTS = Limit(
    20_000, Text("values in a game's facts, at 16 characters each", "一局游戏数据的值数（16 字算一个）")
)
WORD_LIST = Limit(2_000, Text("lines in a room's own word list", "房间自备词表的行数"))
STEPS = Limit(50_000, Text("steps in a game", "一局游戏的步数"))
STEPS_AT_ONCE = Limit(5_000, Text("steps of a game between waits", "游戏两次等待之间的步数"))
EFFECTS_AT_ONCE = Limit(1_000, Text("events from a game between waits", "游戏两次等待之间产生的事件数"))
FUEL = Limit(500_000, Text("values that a game handles between waits", "游戏两次等待之间处理的值的个数"))
PAGE = Limit(50, Text("lines in a page of the stream", "每页消息的条数"))
MOVES = Limit(50, Text("moves a second from one seat", "每个座位每秒的操作数"))
BURST = Limit(4, Text("seconds' worth of moves sent at once", "可一次发出的操作量（折合秒数）"))
MISSES = Limit(30, Text("wrong room codes a minute from one address", "每个地址每分钟输错房间号的次数"))
ENTRIES = Limit(
    600, Text("new rooms and seats a minute from one address", "每个地址每分钟新建的房间与座位数")
)
READS = Limit(12_000, Text("reads of rooms a minute from one address", "每个地址每分钟读取房间的次数"))
FILES = Limit(30, Text("downloads and uploads a minute from one seat", "每个座位每分钟下载与上传的次数"))
ADDRESS_FILES = Limit(
    300, Text("downloads and uploads a minute from one address", "每个地址每分钟下载与上传的次数")
)
TVS = Limit(4, Text("TVs on one room", "一个房间连接的电视数"))
PAIRING = Limit(600, Text("seconds to type the number on a TV", "输入电视号码的时限秒数"))
PAIRINGS = Limit(2_000, Text("TVs waiting to be connected", "等待连接的电视数"))
SOCKETS = Limit(8, Text("connections from one seat", "每个座位的连接数"))
CONNECTIONS = Limit(10_000, Text("connections to one server", "每台服务器的连接数"))
BACKLOG = Limit(4_194_304, Text("unread bytes before a connection is dropped", "连接被断开前积压的字节数"))


def all_limits() -> dict[str, Limit]:
    return {name.lower(): limit for name, limit in globals().items() if isinstance(limit, Limit)}
