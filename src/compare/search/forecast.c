#include "compare/search/forecast.h"

#include <stdatomic.h>

/* A strip is TILE_ALIGNMENT rows. A quick look takes one strip in QUICK_SPACING, and a careful one
 * takes up to one in CAREFUL_SPACING, or fewer if they hold ENOUGH_MATCHES. */
enum { QUICK_SPACING = 2048, CAREFUL_SPACING = 32, QUICK_STRIPS = 128, FIRST_STRIPS = 8 };
enum { CAREFUL_STRIPS = 16384, ENOUGH_MATCHES = 10000000, MARGIN = 64 };
enum { SMALL_SEARCH = 100000000 }; /* strips times columns */

typedef struct {
    const MatchSearch *search;
    Tile whole;
    uint64_t strips, sampled;
    _Atomic uint64_t matches, most_in_a_strip;
} Forecast;

static bool count_strip(void *context, uint64_t task, unsigned worker, Error *error)
{
    (void)error;
    Forecast *forecast = context;
    /* Steps of the golden ratio spread the strips evenly, however many are taken. */
    uint64_t fraction = (forecast->sampled + task + 1) * HASH_FACTOR >> 36;
    Tile tile = forecast->whole;
    tile.y_from += (fraction * forecast->strips >> 28) * TILE_ALIGNMENT;
    tile.y_to = tile.y_from + TILE_ALIGNMENT;
    uint64_t found = 0;
    const MatchSearch *search = forecast->search;
    search->query->engine->scan(&(Finder){search, worker, false, &found}, tile);
    forecast->matches += found;
    for (uint64_t most = forecast->most_in_a_strip;
         found > most && !atomic_compare_exchange_weak(&forecast->most_in_a_strip, &most, found);)
        continue;
    return true;
}

bool forecast_matches(const MatchSearch *search, Tile whole, uint64_t concern, Pool *pool,
                      uint64_t *estimate, Error *error)
{
    Forecast forecast = {search, whole, minus(whole.y_to, whole.y_from) / TILE_ALIGNMENT, 0, 0, 0};
    uint64_t quick = smaller(QUICK_STRIPS, forecast.strips / QUICK_SPACING);
    uint64_t careful = smaller(CAREFUL_STRIPS, forecast.strips / CAREFUL_SPACING);
    *estimate = 0;
    /* Two small viruses have too few matches to be worth a look. */
    if (forecast.strips < SMALL_SEARCH / search->x.length)
        return true;
    for (uint64_t count = FIRST_STRIPS; forecast.sampled + count <= careful;
         count = forecast.sampled) {
        unsigned workers = forecast.sampled < quick || !forecast.sampled ? 1 : pool_size(pool);
        if (!pool_run_on(pool, workers, count, count_strip, &forecast, error))
            return false;
        forecast.sampled += count;
        uint64_t scale = forecast.strips / forecast.sampled, matches = forecast.matches;
        /* One strip in a satellite array says little about the rest. */
        *estimate = (matches - forecast.most_in_a_strip) * scale;
        if (matches >= ENOUGH_MATCHES + 4 * forecast.most_in_a_strip ||
            (forecast.sampled >= quick && matches * scale < concern / MARGIN))
            break;
    }
    return true;
}
