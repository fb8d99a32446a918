// The medkit of docs/writing-plugins.md, in C++. turnwise/cxx.h says what differs from C.
//   c++ -std=c++20 -shared -fPIC -fvisibility=hidden $(pkg-config --cflags turnwise) mend.cpp -o mend.so
#include <turnwise/plugin.h>

TW_PLUGIN("mend", "1.0.0", "needs = life");
TW_CONTENT("[patch kind hero]\n parts += medkit\n abilities += mend\n");

namespace {

constexpr int32_t cost = 1;

struct Medkit {
    int32_t charges, amount;
};

tw_status check(tw_ctx *tw, const tw_use *use) noexcept {
    auto *kit = static_cast<const Medkit *>(tw_get(tw, use->actor, TW_ID(part, "medkit")));
    return kit->charges >= cost ? TW_OK : tw_refuse(tw, "the medkit is empty");
}

tw_status mend(tw_ctx *tw, const tw_use *use) noexcept {
    auto *kit = static_cast<Medkit *>(tw_edit(tw, use->actor, TW_ID(part, "medkit")));
    kit->charges -= cost;
    return TW_SEND(tw, use->targets[0].object, TW_ID(event, "heal"), {"amount", kit->amount});
}

} // namespace

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "medkit", Medkit, TW_FIELD(Medkit, charges, 3), TW_FIELD(Medkit, amount, 5));
    TW_ABILITY(tw, .name = "mend", .actor = "medkit", .targets = "damageable within=1",
               .check = check, .use = mend);
}
