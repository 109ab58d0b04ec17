#include "server/person.h"

#include "common/text.h"
#include "server/connection.h"

struct person person_of(const struct connection *connection)
{
    struct person person = {.player_id = connection->player_id};

    text_clean(person.name, sizeof person.name, connection->player.name);
    text_clean(person.address, sizeof person.address, connection->address);
    return person;
}

bool person_is_tunnelled(const struct person *person)
{
    return text_listed(person->address, (const char *[]){"127.0.0.1", "::1", NULL});
}

bool person_has(const struct person *person, const struct connection *connection)
{
    if (connection->player_id)
        return connection->player_id == person->player_id;
    return text_equal(connection->address, person->address) &&
           text_equal(connection->player.name, person->name);
}
