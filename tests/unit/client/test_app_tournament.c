/* Reading a `tournament` message. */
#include "tests/unit/unit.h"

#include "client/app/tournament/tournament_state.h"
#include "common/memory.h"

static int add(json_t **whole, const char *text)
{
    json_auto_t *page = json_of(text);

    return tournament_add_page(whole, page);
}

TEST(older_matches_go_in_front_and_the_first_pages_fields_stay)
{
    json_auto_t *whole = NULL;

    assert_int_equal(add(&whole, "{'status':'running','matches':[3,4],'next':3}"), 3);
    assert_int_equal(add(&whole, "{'status':'finished','matches':[1,2],'next':null}"), 0);
    assert_json(whole, "{'status':'running','matches':[1,2,3,4],'next':null}");
}

TEST(a_page_that_is_no_older_is_the_last)
{
    json_auto_t *whole = NULL;

    assert_int_equal(add(&whole, "{'matches':[3],'next':3}"), 3);
    assert_int_equal(add(&whole, "{'matches':[2],'next':3}"), 0);
}

TEST(an_entrant_is_found_by_name_or_by_number)
{
    static const struct {
        const char *typed;
        int entrant;
        const char *refusal;
    } cases[] = {
        {"ada", 1},
        {"ADA", 1},
        {"Jo", 4}, /* withdrawn, so that removing them twice spares jo */
        {"jo", 5},
        {"JO", 5},
        {"3", 3},
        {"#3", 3},
        {"2", 6}, /* a name before a number */
        {"#2", 2},
        {"mo", 0, "several entrants are called mo; give a number: 3 (ranked 2) or 2 (ranked 3)"},
        {"eve", 0, "no entrant is called eve"},
        {"#0", 0, "no entrant is called #0"},
    };
    json_auto_t *tournament = json_of(
        "{'standings':[{'entrant':1,'name':'ada'},{'entrant':7,'name':'mo','state':'withdrawn'},"
        "{'entrant':3,'name':'mo','rank':2},{'entrant':2,'name':'mo','rank':3},"
        "{'entrant':4,'name':'Jo','state':'withdrawn'},{'entrant':5,'name':'jo'},"
        "{'entrant':6,'name':'2'}]}");

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct why why;
        assert_int_equal(tournament_find_entrant(tournament, cases[i].typed, &why),
                         cases[i].entrant);
        if (cases[i].refusal)
            assert_string_equal(why.text, cases[i].refusal);
    }
}

RUN_TESTS(cmocka_unit_test(older_matches_go_in_front_and_the_first_pages_fields_stay),
          cmocka_unit_test(a_page_that_is_no_older_is_the_last),
          cmocka_unit_test(an_entrant_is_found_by_name_or_by_number))
