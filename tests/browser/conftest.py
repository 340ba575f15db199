import pytest

from tests.support.phones import Phone, chromium


# Not for the whole session: Playwright keeps an event loop running in this thread.
@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def phone(browser, request):
    """Makes phones, for the `server` fixture or a `url`. A script error or outside request fails it."""
    made = []

    def make(lang="en", url=None, **options):
        made.append(Phone(browser, url or request.getfixturevalue("server").url, lang, **options))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    for each in made:
        assert each.faults == []
        assert [url for url in each.requested if not url.startswith(each.url)] == []
