/* What a host passes on to friends. */
#include "client/app/hosting.h"
#include "client/app/qr_code.h"
#include "client/plain/console.h"

#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

static const char NO_PAGE[] = "With --require-tls, browsers need an https link: see --public-url.";

void invitation_print(const struct hosting *hosting, const char *code)
{
    const struct phrase link = hosting_web_link(hosting, code);

    for (int i = 0; i < hosting->address_count; i++) {
        char *command = hosting_join_command(hosting, i, code);
        say("%-18s%s", i == 0 ? "Friends type:" : i == 1 ? "Other addresses:" : "", command);
        free(command);
    }
    if (*link.text)
        say("%-18s%s   (/qr shows its QR code)", "In a browser:", link.text);
    say("%-18s%s", "Fingerprint:", hosting->child.address.fingerprint.text);
    if (*link.text)
        say("%-18s%s", "Link that has it:", hosting_checked_link(hosting, code).text);
    say("%-18s%s", "Firewall ports:", hosting_ports(hosting).text);
    if (!*link.text)
        say(NO_PAGE);
    if (hosting->offline)
        say("This computer is on no network, so nobody else can come yet.");
    if (*hosting->server.password)
        say("They will need the password.");
}

/* Draws the light modules rather than the dark, since most terminals have a dark background. */
void say_qr(const char *link)
{
    static const char *const halves[] = {"█", "▄", "▀", " "};
    bool unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    struct qr_code qr;

    if (!*link) {
        say(NO_PAGE);
        return;
    }
    qr_code_make(&qr, link);
    for (int y = 0; y < qr.side; y += 1 + unicode) {
        for (int x = 0; x < qr.side; x++)
            fputs(unicode         ? halves[qr.dark[y][x] + 2 * qr.dark[y + 1][x]]
                  : qr.dark[y][x] ? "  "
                                  : "##",
                  stdout);
        putchar('\n');
    }
    say("%s", link);
}

void invitation_print_qr(const struct hosting *hosting, const char *code)
{
    say_qr(hosting_web_link(hosting, code).text);
}
