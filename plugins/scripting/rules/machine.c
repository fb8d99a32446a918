/* State machines. A transition is an action of its own: were it made at once, the rules of the new
 * state would hear the very event that led to it, and a switch would turn on and off again. */
#include "machine.h"

#include "keys.h"
#include "words.h"

typedef struct {
    tw_name state;
} Current;

typedef struct {
    tw_name machine, from, to;
} Transition;

const Machine *machine_find(const Book *book, tw_name name) {
    const Machine *machine = book->machines;
    while (machine && machine->part.id != name)
        machine = machine->next;
    return machine;
}

tw_name machine_state(tw_ctx *tw, tw_object object, tw_part machine) {
    const Current *own = tw_get(tw, object, machine);
    return own ? own->state : 0;
}

tw_status machine_go(tw_ctx *tw, tw_object object, tw_part machine, tw_name state) {
    const Current *own = tw_get(tw, object, machine);
    if (!own || own->state == state)
        return TW_OK;
    return tw_yield(tw, TW_ID(action, "change_state"), object,
                    &(Transition){machine.id, own->state, state});
}

/* Of several transitions out of one state, the first is taken. */
static tw_status make_transition(tw_ctx *tw, const tw_act *act) {
    const Transition *transition = act->args;
    const Machine *machine = machine_find(act->user, transition->machine);
    Current *own = machine ? tw_edit(tw, act->owner, machine->part) : NULL;
    if (own && own->state == transition->from)
        own->state = transition->to;
    return TW_OK;
}

/* A kind, the console or a plugin can put any name in the field. */
static tw_status check_state(tw_ctx *tw, const tw_heard *heard) {
    const Machine *machine = heard->user;
    const char *state = tw_text(tw, machine_state(tw, heard->object, machine->part));
    if (word_index(state, machine->states, machine->state_count) < machine->state_count)
        return TW_OK;
    const char *near = nearest_word(state, machine->states, machine->state_count);
    return near ? tw_fail(tw, "there is no state '%s'; did you mean '%s'?", state, near)
                : tw_fail(tw, "there is no state '%s'; give one of 'states'", state);
}

static void read_states(tw_ctx *tw, const tw_section *section, Machine *machine) {
    static const char not_in_names[] = " \t!\"#$%&'()*+./:;<=>?@[\\]^`{|}~";
    Lines states = key_list(tw, section, "states", true);
    machine->states = tw_keep(tw, (states.count + 1) * sizeof *machine->states);
    for (size_t i = 0; i < states.count; i++) {
        const char *state = states.items[i].text;
        tw_section_entry(tw, states.items[i].entry);
        if (strpbrk(state, not_in_names) || strchr("0123456789-", *state))
            tw_fail(tw, "'%s' cannot name a state; give single words, with commas between", state);
        else if (word_index(state, machine->states, machine->state_count) == machine->state_count)
            machine->states[machine->state_count++] = state;
    }
    if (key_require(tw, section, "states", "calm, angry") && !states.count)
        tw_fail(tw, "the machine '%s' has no states left; give it one", section->name);
}

static tw_status declare_machine(tw_ctx *tw, const tw_section *section) {
    static const char *const keys[] = {"states"};
    Book *book = section->user;
    Machine *machine = tw_keep(tw, sizeof *machine);
    keys_check(tw, section, keys, COUNT_OF(keys));
    read_states(tw, section, machine);
    const char *spec =
        keep_joined(tw, "name", " = ", machine->state_count ? machine->states[0] : "none");
    machine->part = TW_PART(tw, section->name, Current, TW_FIELD_AS(Current, state, spec));
    TW_LISTEN(tw, .name = section->name, .event = "spawned", .filter = section->name,
              .order = INT32_MIN, .hear = check_state, .user = machine);
    TW_LISTEN(tw, .name = section->name, .changed = keep_joined(tw, section->name, ".", "state"),
              .filter = section->name, .order = INT32_MIN, .hear = check_state, .user = machine);
    Machine **tail = &book->machines;
    while (*tail)
        tail = &(*tail)->next;
    *tail = machine;
    return TW_OK;
}

void machines_set_up(tw_ctx *tw, Book *book) {
    TW_ACTION(tw, .name = "change_state", .flags = TW_PASSIVE, .run = make_transition, .user = book,
              .args = TW_SCHEMA(Transition, TW_FIELD_AS(Transition, machine, "name"),
                                TW_FIELD_AS(Transition, from, "name"),
                                TW_FIELD_AS(Transition, to, "name")));
    TW_SECTION(tw, .name = "machine", .declare = declare_machine, .user = book);
}
