from tests.browser.harness import SMALL_PHONE, starting, store
from tests.examples import evening


def test_each_phone_follows_its_device_until_told_otherwise_and_keeps_its_choice(server, phones, data_dir):
    game_url = f"{server.url}/game/{store(data_dir, evening())}"
    swedish = phones(SMALL_PHONE, "sv-SE").open(game_url)
    swedish.sees("Partiet är slut", "Celina vinner")
    polish = phones(SMALL_PHONE, "pl-PL").open(game_url)
    polish.sees("Koniec partii", "Celina wygrywa")

    polish.tap("Menu", "Widok i ustawienia", "Ustawienia", starting("Język"), "Język: Українська")
    polish.sees("Налаштування")
    polish.tap("Назад")
    polish.sees("Celina перемагає")
    polish.page.wait_for_url(game_url)
    polish.reload().sees("Celina перемагає")

    # One phone's change reaches the other, in the other's language.
    swedish.tap("Ångra")
    swedish.sees("Giv 21")
    polish.sees("Роздача 21")
    polish.sees_no("Celina перемагає")

    polish.open(f"{server.url}/settings").tap(starting("Мова"), "Мова: Авто")
    polish.sees("Ustawienia")


def test_a_device_in_another_language_gets_english(server, phones):
    phones(SMALL_PHONE, "de-DE").open(server.url).sees("Ready for a game of Tusen?")
