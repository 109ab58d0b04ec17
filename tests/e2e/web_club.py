"""Setting the scene of a club night for the page, with clients on the game's port."""
from harness import wait_until

# The page's short waits (its polls, and the guard against double taps) take a tenth of the time,
# and those whose lengths a test has named end at once.
HURRY = """{
const usual = setTimeout;
window.hurried = [];
window.setTimeout = (run, ms) => usual(run, hurried.includes(ms) ? 50 : ms <= 2000 ? ms / 10 : ms);
}"""


def hurry(page, *lengths):
    page.script("hurried = arguments[0]", lengths)


class Host:
    """A connection with the host's key."""

    def __init__(self, site):
        self.client = site.client("host")
        self.key = (site.data / "host.key").read_text().splitlines()[0]

    def ask(self, kind, answer, **fields):
        self.client.send(kind, host_key=self.key, **fields)
        return self.client.until(answer)[-1]

    def link(self):
        return f"#/host/{self.ask('issue_host_link', 'host_link_issued')['ticket']}"

    def number_of(self, name):
        def find():
            listed = self.ask("list_connections", "connections")["connections"]
            return [one for one in listed if one["name"] == name]
        return wait_until(find, f"{name} to connect")[-1]["connection"]


def enter(client, code, token=None):
    """Returns the entrant's token."""
    client.send("enter_tournament", tournament=code, **({"token": token} if token else {}))
    return client.until("entered")[-1]["token"]


def played_tournament(site, names, **create):
    """A round robin in which each entrant has had one match, which its first seat won. Returns
    what `tournament_created` gave."""
    clients = [name if not isinstance(name, str) else site.client(name) for name in names]
    organizer = site.client("organizer")
    created = organizer.ask("create_tournament", "tournament_created", game="laserwars",
                            format="round_robin", **create)
    code = created["tournament"]
    for client in clients:
        enter(client, code)
    organizer.ask("start_tournament", "tournament", tournament=code, token=created["token"])
    for client in clients:
        client.until("state")
    for client in clients:
        if client.seated["seat"] == 1:
            client.ask("resign", "over")
    return created
