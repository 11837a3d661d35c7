import subprocess
import sys

import pytest

from tests.formats.sheets import asked, days_in, fault_in, games_in, notes_in


def results(*dates):
    return "Date;Anna;Bo\n" + "".join(f"{date};1000;{number}\n" for number, date in enumerate(dates))


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2019-04-20",
            "2019/4/20",
            "2019.04.20",
            "20190420",
            "2019-04-20 00:00:00",
            "2019-04-20T19:30+02:00",
        ),
        *(
            "20.04.19",
            "20.4.2019",
            "20. 4. 2019",
            "20.04.2019 г.",
            "20.04.2019г",
            "20.04.2019 р.",
            "20.04.2019 r.",
        ),
        *(
            "4/20/19",
            "04/20/2019",
            "20/04/2019",
            "20-04-2019",
            "20/4 2019",
            "20/4-19",
            "20/4 -19",
            "4/20/2019 7:30 PM",
        ),
        *(
            "20 April 2019",
            "April 20, 2019",
            "20th of April 2019",
            "Sat, 20 Apr 2019",
            "20-Apr-19",
            "20 APRIL 19",
        ),
        *("Apr. 20, 2019 7:30 p.m.", "Saturday, April 20, 2019 at 7:30 PM", "2019/04/20 7:30:00 PM GMT+2"),
        *("lördag den 20 april 2019", "20:e april 2019", "20 apr. 2019 kl. 19.30", "20.04.2019 19.30"),
        *("20 kwietnia 2019 r.", "sobota, 20 kwietnia 2019", "20 IV 2019", "20.IV.2019", "20 kwiecien 2019"),
        *("20 апреля 2019 г.", "20 апр. 2019 года", "20 квітня 2019 р.", "субота, 20 квітня 2019 року"),
        "20\xa0April\xa02019",
    ],
)
def test_a_date_as_people_write_it(text):
    assert days_in(results(text)) == ["2019-04-20"]
    for above in (f"Date;{text}", f"Datum: {text}", text):
        assert days_in(f"{above}\nAnna;Bo\n1000;5") == ["2019-04-20"]


@pytest.mark.parametrize(
    "months",
    [
        "januari februari mars april maj juni juli augusti september oktober november december",
        "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia",
        "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
        "січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня",
    ],
)
def test_every_month(months):
    sheet = results(*(f"3 {month} 2019" for month in months.split()))
    assert days_in(sheet) == [f"2019-{month:02}-03" for month in range(1, 13)]


def test_the_time_of_day_is_kept():
    assert games_in(results("4/20/2019 7:30 PM"))[0].details.started == "2019-04-20T19:30"


@pytest.mark.parametrize(
    "text",
    [
        *(
            "20 April",
            "April 2019",
            "2019",
            "20.04",
            "20/4",
            "4/2019",
            "Easter",
            "43575",
            "Saturday April 2019",
        ),
        *("31.02.2019", "4.20.2019", "13/13/2019", "20.04.219", "20 April 2019 or so", "20.04.2019 25:00"),
    ],
)
def test_a_date_that_is_not_whole_is_refused_by_cell_and_only_noted_for_a_score(text):
    sheet = results("2019-01-01", text)
    assert fault_in(sheet) == ("not_a_date", 3, "Date")
    assert notes_in(sheet, to_store=False) == [("unread_date", 3)]
    assert fault_in(f"Date: {text}\nAnna;Bo\n1000;5") == ("not_a_date", 1, None)


@pytest.mark.parametrize(
    ("dates", "first"),
    [
        (("11/8/2018", "20/8/2018"), "2018-08-11"),
        (("11/8/2018", "8/20/2018"), "2018-11-08"),
        (("11-08-18", "28-08-18"), "2018-08-11"),
        (("11-08-18", "99-08-18"), "2011-08-18"),
        (("11.8.18",), "2018-08-11"),
        (("5/5/2018",), "2018-05-05"),
        (("24.12.99",), "1999-12-24"),
    ],
)
def test_the_other_dates_decide(dates, first):
    assert days_in(results(*dates))[0] == first


def test_where_none_decides_each_answer_gives_its_day():
    sheet = results("11/8/18")
    options = {option.answer: option.example.started for option in asked(sheet).options}
    assert options == {"day-first": "2018-08-11", "month-first": "2018-11-08", "year-first": "2011-08-18"}
    assert {order: days_in(sheet, dates=order)[0] for order in options} == options


def test_dates_that_disagree_decide_nothing():
    question = asked(results("20/8/2018", "8/20/2018", "11/8/2018"))
    assert (question.topic, question.place) == ("dates", {"row": 4, "column": "Date"})


def test_an_answer_that_cannot_be_true_of_a_date_is_refused():
    assert fault_in(results("11/8/2018"), dates="year-first") == ("not_a_date", 2, "Date")


def test_a_blank_or_a_ditto_mark_is_the_day_above():
    assert days_in(results("20.04.2019", "", "-”-", "21.04.2019")) == ["2019-04-20"] * 3 + ["2019-04-21"]


def test_a_column_of_times_and_one_of_years_beside_the_date_do_no_harm():
    assert days_in("Year,Time,Date,Anna,Bo\n2019,19.30,20.04.2019,1000,5") == ["2019-04-20"]
    assert fault_in("Year,Anna,Bo\n2019,1000,5") == ("not_a_date", 2, "Year")


def test_games_at_the_end_of_the_calendar_do_not_overflow_it():
    assert days_in(results("9999-12-31T23:59:59.9999+00:00", ""), to_store=False) == ["9999-12-31"] * 2


def test_dateutil_is_not_imported_for_plain_dates():
    script = (
        "import sys; from tusen_scorer.formats.reading import read_games\n"
        f"read_games('a', {results('20.04.2019').encode()!r}); sys.exit('dateutil' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
