#include "server/name.h"

#include "common/memory.h"
#include "common/text.h"

#include <string.h>
#include <utf8proc.h>

enum { DOT_ABOVE = 0x307, BLANK_BRAILLE = 0x2800, BLANK_OBJECT = 0xfffc, BLANK_NOTE = 0x1d159 };

/* utf8proc has no table of look-alikes. Each of these is one character, and then the Latin,
 * Cyrillic and Greek ones that may be read as it. */
static const uint32_t *const look_alikes[] = {
    U"aɑᴀаАαΑ", U"bʙƄвВЬьΒβ",   U"cᴄсСϲϹ",  U"dᴅԁ",      U"eᴇеЕΕ",
    U"fϜꜰ",     U"gɡɢԌ",        U"hʜнНһҺΗ", U"iıɩɪіι",   U"jȷᴊјЈϳͿ",
    U"kĸᴋкКκΚ", U"lI1|ƖǀʟІӀӏΙ", U"mᴍмМΜϺ",  U"nɴηΝпПΠπ", U"o0ᴏоОοΟσ",
    U"pᴘрРρΡ",  U"qԛԚ",         U"rʀгГΓ",   U"sꜱѕЅ",     U"tᴛтТτΤ",
    U"uᴜʋυμ",   U"vᴠѵѴν",       U"wᴡԝԜѡω",  U"xхХχΧ",    U"yʏуУүҮγΥ",
    U"zᴢΖ",     U"3зЗƷ",        U"6б",      U"'‘’ʼ`",    U"-‐‒–—−",
    U"фФΦφ",    U"лЛΛ"};

static int32_t plainest(int32_t point, void *unused)
{
    (void)unused;
    if (point < 0x80 && !strchr("I01|`", point))
        return point >= 'A' && point <= 'Z' ? point - 'A' + 'a' : point;
    for (size_t i = 0; i < COUNT_OF(look_alikes); i++)
        for (const uint32_t *twin = look_alikes[i]; *twin; twin++)
            if (*twin == (uint32_t)point)
                return (int32_t)look_alikes[i][0];
    return point;
}

static bool is_blank(int32_t point)
{
    utf8proc_category_t category = utf8proc_category(point);

    return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CF ||
           point == BLANK_BRAILLE || point == BLANK_OBJECT || point == BLANK_NOTE;
}

static bool is_mark(int32_t point)
{
    return utf8proc_category(point) == UTF8PROC_CATEGORY_MN ||
           utf8proc_category(point) == UTF8PROC_CATEGORY_ME;
}

/* Accents stay, so Zoe and Zoë are two names. Returns whether anything shows. */
static bool spell(const char *name, bool in_small_letters, int32_t out[NAME_SHAPE_MAX])
{
    int options = UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE |
                  (in_small_letters ? UTF8PROC_CASEFOLD : 0);
    utf8proc_ssize_t count =
        utf8proc_decompose_custom((const uint8_t *)name, 0, out, NAME_SHAPE_MAX, options,
                                  in_small_letters ? NULL : plainest, NULL);
    int kept = 0;

    for (int i = 0; i < count && count < NAME_SHAPE_MAX; i++) {
        bool is_lost = kept == 0
                           ? is_mark(out[i])
                           : out[i] == DOT_ABOVE && (out[kept - 1] == 'i' || out[kept - 1] == 'j');
        if (!is_lost && !is_blank(out[i]))
            out[kept++] = plainest(out[i], NULL);
    }
    memset(out + kept, 0, (NAME_SHAPE_MAX - kept) * sizeof *out);
    return kept > 0;
}

bool name_shape(const char *name, struct name_shape *shape)
{
    return spell(name, false, shape->as_written) && spell(name, true, shape->in_small_letters) &&
           text_equal(text_format("%s", name).text, name);
}

bool name_looks_like(const char *name, const struct name_shape *shape)
{
    int32_t spelt[NAME_SHAPE_MAX];

    return (spell(name, false, spelt) && memcmp(spelt, shape->as_written, sizeof spelt) == 0) ||
           (spell(name, true, spelt) && memcmp(spelt, shape->in_small_letters, sizeof spelt) == 0);
}
