"""The words of a sheet in the app's five languages.

They are apart from the catalogues, so that a better translation can never make an old sheet unreadable.
Add spellings freely, and remove none. The first in each language is the one that an export writes.
"""

import re
from functools import lru_cache

from tusen_scorer.game.typed_text import folded
from tusen_scorer.scoring.cards import MARRIAGE_POINTS

_LANGUAGES = ("en", "sv", "pl", "ru", "uk")
_LONGEST_HEADING = 100
AND = " & "
"""What an export puts between the names of those who played or won together."""
AND_WORDS = "and|och|i|и|і|та"
_UNSPOKEN = re.compile(r"[\s_\-‐‑–.,:/'’ʼ`\ufe0f]+")


@lru_cache(maxsize=1024)
def word_key(text: str) -> str:
    """What two spellings of a word share, whatever their case, accents, spaces and punctuation."""
    return _UNSPOKEN.sub("", folded(text))


class Words:
    """Each meaning has its languages parted by `|`, and a language its spellings by `/`."""

    def __init__(self, **meanings: str) -> None:
        self._spellings = {
            meaning: dict(zip(_LANGUAGES, (words.split("/") for words in text.split("|")), strict=True))
            for meaning, text in meanings.items()
        }
        self._meanings = {
            word_key(word): meaning
            for meaning, languages in self._spellings.items()
            for words in languages.values()
            for word in words
        }

    def meaning(self, text: str) -> str | None:
        return self._meanings.get(word_key(text)) if len(text) < 60 else None

    def word(self, meaning: str, language: str = "en") -> str:
        return self._spellings[meaning][language][0]

    def english(self) -> list[str]:
        return [self.word(meaning) for meaning in self._spellings]


HEADINGS = Words(
    deal="Deal/#/No/Nr/№/Round/Entry/Deal no/Deal number/Hand|Giv/Omgång/Runda/Giv nr"
    "|Rozdanie/Lp/Nr rozdania|Кон/Раздача/Сдача/Раунд/Номер/№ п.п|Роздача/Здача/Кін",
    dealer="Dealer|Givare/Giver|Rozdający/Rozdaje|Сдающий/Раздающий/Сдаёт|Той, хто здає/Здає/Роздає/Роздавач",
    declarer="Declarer/Bidder/Player|Spelförare/Budgivare/Budvinnare/Spelare"
    "|Grający/Rozgrywający/Licytujący/Gracz/Kto gra"
    "|Играющий/Заказчик/Играет/Разыгрывающий/Игрок/Кто играет"
    "|Той, хто грає/Грає/Замовник/Гравець/Хто грає/Граючий/Розігруючий",
    bid="Bid/Contract|Bud|Kontrakt/Licytacja/Stawka/Deklaracja/Gra|Заказ/Ставка/Заявка/Контракт/Торг"
    "|Замовлення",
    result="Result/Outcome|Resultat/Utfall|Wynik/Rezultat|Результат/Исход|Результат",
    hearts="Hearts/Heart/♥/♡|Hjärter|Kier/Kiery/Czerwo/Czerwień|Червы/Черви|Чирва/Чирви/Черва",
    diamonds="Diamonds/Diamond/♦/♢|Ruter|Karo/Kara/Dzwonek|Бубны/Буби|Бубна/Бубни/Дзвінка",
    clubs="Clubs/Club/♣/♧|Klöver|Trefl/Trefle/Żołądź|Трефы/Крести|Трефа/Трефи/Хрести/Хреста/Жир",
    spades="Spades/Spade/♠/♤|Spader|Pik/Piki/Wino|Пики|Піка/Піки/Вино",
    aces="Aces/Four aces|Fyra ess/Ess|Cztery asy/Asy|Четыре туза/Тузы|Чотири тузи/Тузи",
    dark="Dark/Dark bid|Mörkt bud/Blint bud/Mörkt|W ciemno|Втёмную/Тёмная|Втемну/Наосліп",
    talon="Talon|Talong|Musik|Прикуп|Прикуп",
    note="Note/Notes/Comment/Comments/Remark/Remarks|Anteckning/Anteckningar/Notering/Not/Kommentar"
    "|Notatka/Notatki/Uwagi/Uwaga/Komentarz|Заметка/Заметки/Примечание/Примечания/Комментарий"
    "|Нотатка/Нотатки/Примітка/Примітки/Коментар",
    time="Time|Tid/Klockan|Czas/Godzina|Время|Час",
    date="Date/Timestamp/Year|Datum/Tidsstämpel/År|Data/Sygnatura czasowa/Rok|Дата/Отметка времени/Год"
    "|Дата/Позначка часу/Рік",
    game="Game/Game no/Game number/Match|Parti/Spel/Parti nr|Partia/Nr partii/Nr gry|Партия/Игра|Партія/Гра",
    winner="Winner/Winners/Won by|Vinnare/Segrare/Vann|Zwycięzca/Zwycięzcy/Wygrał|Победитель/Победители"
    "|Переможець/Переможці",
    title="Title|Titel/Rubrik|Tytuł|Название|Назва",
    mode="Mode|Spelform|Tryb|Режим|Режим",
    seating="Seat order|Platsordning|Kolejność miejsc|Порядок мест|Порядок місць",
    id="Id|Id|Id|Id|Id",
    numbers="Numbers|Siffror|Liczby|Числа|Числа",
)
PLAYER_COLUMNS = Words(
    points="points/card points|poäng/kortpoäng|punkty/pkt|очки|очки/бали",
    total="total/totals/sum/score/scores|totalt/summa/ställning|suma/razem/łącznie/wynik|итог/итого/всего/сумма/счёт"
    "|разом/підсумок/усього/всього/сума/рахунок",
)
SCORE_WORDS = Words(score="score/scores|score|wynik|счёт|рахунок")
"""Those words for a total that mean a deal's score, where the players have no other column."""
AMOUNTS = Words(
    stake="stake/stakes/bet/wager/ante|insats/insatser|stawka/zakład/wpisowe|ставка/взнос|ставка/внесок",
    prize="prize/pot/kitty/money/winnings|pris/pott/pengar/kronor|nagroda/pula/kasa|приз/банк/деньги|приз/банк/гроші",
    length="minutes/duration|minuter/längd|minuty/minut|минуты/минут|хвилини/хвилин",
)
"""Headings of numbers that may look just like totals. They only raise a question."""
FIGURES = Words(
    wins="wins/victories|vinster/segrar/antal vinster|zwycięstwa/liczba zwycięstw"
    "|победы/побед|перемоги/перемог",
    average="average/avg/mean|snitt/medel/medelvärde/genomsnitt|średnia|среднее/средний|середнє/середній",
    best="best/highest|bäst/högst|najlepszy|лучший|найкращий",
    worst="worst/lowest|sämst/lägst|najgorszy|худший|найгірший",
    games="games/played/games played|partier/spelade/antal partier|partie/liczba partii|партий/партии|партій",
)
"""What a table works out below its games."""
NAMES = Words(
    name="name/names/player/players/who/team|namn/spelare/vem/lag|imię/gracz/gracze/zawodnik/kto"
    "|имя/игрок/игроки/кто|ім’я/гравець/гравці/хто"
)
"""Headings over a column of players' names."""
NUMBERS = Words(
    cards="cards/card points|kortpoäng/kort|punkty z kart/karty|очки карт/очки за карты/карты"
    "|очки карт/очки за карти/карти",
    scores="scores/scores as said/as said|som det sades/poäng som det sades/poäng"
    "|jak podano/wyniki jak podano/punkty|со слов/очки со слов|зі слів/очки зі слів",
    changes="changes/plus and minus|ändringar/plus och minus|zmiany/plusy i minusy|изменения/плюсы и минусы"
    "|зміни/плюси й мінуси",
    totals="totals/running totals|summor/löpande summor/ställning|sumy/sumy narastająco"
    "|счёт/текущий счёт/суммы|рахунок/поточний рахунок/суми",
    results="results/final results|resultat/slutresultat|wyniki/wyniki końcowe|результаты/итоги/итоги партий"
    "|результати/підсумки/підсумки партій",
)
RESULTS = Words(
    made="made/won/✓/✔|klarat/klarade/klarad/klar/hemma/hem/vunnet/lyckat"
    "|ugrane/ugrany/ugrana/wygrane/wygrany/wygrana/zrobione/zrealizowany"
    "|сыграно/сыгран/сыграл/сыграла/выполнен/выполнено/взят/взял/взяла"
    "|зіграно/зіграв/зіграла/виконано/виконане",
    failed="failed/lost/✗/✘|missat/missade/missad/bet/straff/misslyckat/misslyckades/förlorat"
    "|nieugrane/nieugrany/nieugrana/przegrane/przegrany/przegrana/wpadka"
    "|не сыграно/не сыгран/не сыграл/не сыграла/не выполнен/не выполнено/не взял/не взяла/провал/недобор"
    "|не зіграно/не зіграв/не зіграла/не виконано/не виконане/недобір",
    write_off="write-off/written off|avskrivning/skriva av/skriv av/skrev av/avskriven/avskrivet"
    "|rozpisanie/bomba/rozpisane|роспись/расписано/расписал/расписала|розпис/розписано/розписав/розписала",
    redeal="redeal|omgiv/ny giv/omgivning|ponowne rozdanie/powtórka/powtórne rozdanie/nowe rozdanie"
    "/powtórka rozdania|пересдача|перездача/перероздача",
    adjustment="adjustment|justering/korrigering|korekta/poprawka|поправка/корректировка|коригування",
    totals="totals|summarad|wiersz sum|строка счёта|рядок рахунку",
    final="final|slut|koniec|конец|кінець",
    seats="seats|platser|miejsca|места|місця",
)
ANSWERS = Words(
    true="yes/true/on/1|ja/sant|tak/prawda|да/истина|так/істина",
    false="no/false/off/0|nej/falskt|nie/fałsz|нет/ложь|ні/хибність",
)
SETTINGS = Words(
    preset="rules/house rules|regler/förval/husregler|zasady/reguły|правила|правила",
    mode="game mode|spelform/läge|tryb|режим|режим",
    first_dealer="dealer|första givare/givare|pierwszy rozdający|первый сдающий|перший здає",
    started="date|datum|data|дата|дата",
    title="name of game|titel/rubrik|tytuł|название|назва",
    numbers="numbers|siffror|liczby|числа|числа",
)
PRESETS = Words(
    swedish="swedish|svenska/svensk|szwedzkie|шведские|шведські",
    classic="classic|klassiska/klassisk|klasyczne|классические/классика|класичні",
    polish="polish|polska/polsk|polskie|польские|польські",
    russian="russian|ryska/rysk|rosyjskie|русские|російські",
)
MONTHS = (
    "januari styczeń stycznia sty январь января янв січень січня січ i",
    "februari febr luty lutego lut февраль февраля фев февр лютий лютого лют ii",
    "mars marzec marca март марта мар березень березня бер iii",
    "kwiecień kwietnia kwi апрель апреля апр квітень квітня кві квіт iv",
    "maj maja май мая травень травня тра трав v",
    "juni czerwiec czerwca cze июнь июня июн червень червня чер черв vi",
    "juli lipiec lipca lip июль июля июл липень липня лип vii",
    "augusti sierpień sierpnia sie август августа авг серпень серпня сер серп viii",
    "wrzesień września wrz сентябрь сентября сен сент вересень вересня вер ix",
    "oktober okt październik października paź октябрь октября окт жовтень жовтня жов жовт x",
    "listopad listopada lis ноябрь ноября ноя нояб листопад листопада лис лист xi",
    "grudzień grudnia gru декабрь декабря дек грудень грудня гру груд xii",
)
"""Each month's spellings, apart from the English ones."""
BESIDE_A_DATE = (
    "the den kl klockan r roku o godz dnia г года год в р року о "
    "måndag tisdag onsdag torsdag fredag lördag söndag mån tis ons tor tors fre lör sön "
    "poniedziałek wtorek środa czwartek piątek sobota niedziela pon wt śr czw pt sob niedz "
    "понедельник вторник среда четверг пятница суббота воскресенье пн вт ср чт пт сб вс "
    "понеділок вівторок середа четвер пятниця субота неділя нд"
)
"""Words that can stand in a date and add nothing to it."""


def heads_sums(text: str) -> bool:
    """Whether a row that begins with this word sums up the rows above it."""
    return PLAYER_COLUMNS.meaning(text) == "total" or bool(FIGURES.meaning(text))


@lru_cache(maxsize=1024)
def kind_of(heading: str) -> tuple[str, str]:
    """What a heading says by itself: one of `HEADINGS`, `sum`, or `player`, `points` or `total` and a name.

    >>> kind_of("Bud"), kind_of("Suma Ola"), kind_of("Ola")
    (('bid', ''), ('total', 'Ola'), ('player', 'Ola'))
    """
    if meaning := HEADINGS.meaning(heading) or _suit_of(heading[:_LONGEST_HEADING]):
        return meaning, ""
    if PLAYER_COLUMNS.meaning(heading) == "total":
        return "sum", ""
    gaps = re.finditer(r"\s+|_", heading[:_LONGEST_HEADING])
    splits = [(heading[: gap.start()], heading[gap.end() :]) for gap in gaps]
    for name, word in (*splits[-1:], *splits[-2:-1], *((name, word) for word, name in splits[:1])):
        if name and (meaning := PLAYER_COLUMNS.meaning(word.strip("()"))):
            return meaning, name
    return "player", heading


def _suit_of(heading: str) -> str | None:
    """The suit of a heading that says it more than once, such as "♥ Hearts (100)"."""
    parts = re.findall(r"[♠-♧]|\w+", heading)
    suit = next(filter(None, map(HEADINGS.meaning, parts)), "")
    if suit not in MARRIAGE_POINTS:
        return None
    agree = all(HEADINGS.meaning(part) == suit or part == str(MARRIAGE_POINTS[suit]) for part in parts)
    return suit if agree else None


def unnumbered(label: str) -> str:
    """A label such as "Game 3" without its number."""
    return re.sub(r"[\d#№]+(?:st|nd|rd|th|:[ae])?", "", label).strip(" .:-_")
