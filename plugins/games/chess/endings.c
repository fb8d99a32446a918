/* After each move: the scores, check, and whether the game is over. */
#include "board.h"
#include "setup.h"

typedef struct {
    bool draws;
} Settings;

typedef enum { CHECKMATE, STALEMATE, REPETITION, FIFTY_MOVES, NO_MATERIAL, GOES_ON } Ending;

static tw_message endings[GOES_ON];

/* It asks the abilities and not the bitboards, so that a mod's limits on them count. */
static bool can_move(tw_ctx *tw, const Position *position, Colour colour) {
    EACH_SQUARE (from, position->colours[colour])
        if (legal_targets(position, from) &&
            tw_can_any(tw, board_man_at(tw, from),
                       is_about_to_promote(position, from) ? TW_ID(ability, "promote")
                                                           : TW_ID(ability, "move")))
            return true;
    return false;
}

static Ending ending_of(tw_ctx *tw, const Position *position, Colour mover) {
    if (!can_move(tw, position, mover))
        return is_in_check(position, mover) ? CHECKMATE : STALEMATE;
    if (!((const Settings *)tw_settings(tw))->draws)
        return GOES_ON;
    return lacks_material(position)                     ? NO_MATERIAL
           : board_times_seen(tw, position, mover) >= 2 ? REPETITION
           : chess_get(tw)->quiet >= 100                ? FIFTY_MOVES
                                                        : GOES_ON;
}

static tw_value material_of(const Position *position, Colour colour) {
    static const tw_value worth[KING] = {1, 3, 3, 5, 9};
    tw_value sum = 0;
    for (Role role = PAWN; role != KING; role++)
        sum += worth[role] * count_of(men(position, colour, role));
    return sum;
}

static tw_status judge(tw_ctx *tw) {
    const Position position = board_read(tw);
    const Colour mover = board_to_move(tw);
    const Ending ending = ending_of(tw, &position, mover);
    Chess *chess = chess_edit(tw);
    chess->seen = tw_push(tw, chess->seen, position_digest(&position, mover));
    for (Colour colour = WHITE; colour <= BLACK; colour++)
        tw_set_score(tw, seat_of(colour), material_of(&position, colour));
    if (ending != GOES_ON) {
        chess->ending = endings[ending].id;
        tw_say(tw, 0, endings[ending], NULL, 0);
        tw_end_game(tw, ending == CHECKMATE ? seat_of(opponent(mover)) : 0);
    } else if (is_in_check(&position, mover)) {
        tw_say(tw, 0, TW_ID(message, "check"), NULL, 0);
    }
    return TW_OK;
}

static tw_status judge_start(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    return judge(tw);
}

static tw_status judge_move(tw_ctx *tw, const tw_process *process) {
    (void)process;
    return judge(tw);
}

void endings_setup(tw_ctx *tw) {
    TW_SETTINGS(tw, Settings, TW_FIELD(Settings, draws, true));
    tw_declare_message(tw, "check", "check");
    endings[CHECKMATE] = tw_declare_message(tw, "checkmate", "checkmate");
    endings[STALEMATE] = tw_declare_message(tw, "stalemate", "stalemate");
    endings[REPETITION] =
        tw_declare_message(tw, "repetition", "the same position has come three times");
    endings[FIFTY_MOVES] =
        tw_declare_message(tw, "fifty_moves", "fifty moves with no capture and no pawn's move");
    endings[NO_MATERIAL] =
        tw_declare_message(tw, "insufficient_material", "neither side can give mate");
    TW_LISTEN(tw, .event = "started", .hear = judge_start);
    TW_PROCESSOR(tw, .name = "judge_chess", .phase = "settle", .each = judge_move);
}
