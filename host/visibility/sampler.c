#include "visibility/sampler.h"

#include "turn/run.h"

typedef struct Sampler {
    Decl decl;
    tw_status (*fill)(tw_ctx *tw, const tw_sampling *sampling);
    void *user;
} Sampler;

void sampler_declare(tw_ctx *tw, const tw_sampler_desc *given) {
    tw_sampler_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_SAMPLER");
    if (!catalog)
        return;
    Sampler *sampler = DECLARE(catalog, SPACE_SAMPLER, desc.name, Sampler, desc.flags);
    sampler->fill = desc.fill;
    sampler->user = desc.user;
    if (!desc.fill)
        catalog_error(catalog, "the sampler '%s' has no `fill`; give it one", sampler->decl.name);
}

bool samplers_fill(Engine *seen, tw_name seat) {
    EACH_DECL (const Sampler, sampler, seen->world.catalog, SPACE_SAMPLER) {
        const tw_sampling sampling = {sizeof sampling, seat, sampler->user};
        Savepoint savepoint = engine_savepoint(seen);
        Frame frame = {.decl = &sampler->decl, .callback = IN_ACTION, .rights = ALL_GAME_RIGHTS};
        frame_enter(seen, &frame);
        const tw_status status = frame_leave(seen, &frame, sampler->fill(&seen->abi, &sampling));
        if (status == TW_FAILED)
            return false;
        /* A guess is no event of the game, so only its changes stay, and nothing follows from them.
         */
        if (status == TW_OK)
            savepoint.journal = seen->world.journal.count;
        engine_restore(seen, &savepoint);
        seen->world.observed = false;
    }
    return true;
}
