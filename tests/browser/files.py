"""Giving the page files, and taking files from it."""


def choose(phone, *paths):
    with phone.page.expect_file_chooser() as dialog:
        phone.tap("Choose files")
    dialog.value.set_files(paths)


def downloaded(phone, label, folder):
    with phone.page.expect_download() as download:
        phone.tap(label)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path
