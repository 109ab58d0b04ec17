/* A tournament that comes in several pages. */
#include "tests/unit/unit.h"

#include "client/app/tournament/pages.h"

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

RUN_TESTS(cmocka_unit_test(older_matches_go_in_front_and_the_first_pages_fields_stay),
          cmocka_unit_test(a_page_that_is_no_older_is_the_last))
