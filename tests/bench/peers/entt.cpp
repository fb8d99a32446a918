// EnTT's side of crowd.h. Each batch looks its pools up once, as a tuned game would.
#include "../crowd.h"

#include <entt/entity/registry.hpp>
#include <utility>
#include <vector>

namespace {

entt::registry &registry_of(const Batch *batch) {
    return *static_cast<entt::registry *>(batch->world);
}

entt::entity entity(const Batch *batch, size_t i) {
    return static_cast<entt::entity>(batch->handles[i]);
}

int64_t create(const Batch *batch) {
    auto &registry = registry_of(batch);
    std::vector<entt::entity> made(batch->count);
    registry.create(made.begin(), made.end());
    registry.insert(made.begin(), made.end(), Position{1, 2});
    registry.insert(made.begin(), made.end(), Velocity{3, 4});
    registry.insert(made.begin(), made.end(), Health{5});
    for (size_t i = 0; i < batch->count; i++)
        batch->handles[i] = entt::to_integral(made[i]);
    return 0;
}

int64_t destroy(const Batch *batch) {
    auto &registry = registry_of(batch);
    for (size_t i = 0; i < batch->count; i++)
        registry.destroy(entity(batch, i));
    return 0;
}

int64_t add_remove(const Batch *batch) {
    auto &poisons = registry_of(batch).storage<Poison>();
    int64_t sum = 0;
    for (size_t i = 0; i < batch->count; i++)
        sum += poisons.emplace(entity(batch, i), 6).dose;
    for (size_t i = 0; i < batch->count; i++)
        poisons.remove(entity(batch, i));
    return sum;
}

int64_t get(const Batch *batch) {
    const auto &positions = registry_of(batch).storage<Position>();
    int64_t sum = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const auto object = entity(batch, i);
        sum += positions.contains(object) ? positions.get(object).x : 0;
    }
    return sum;
}

int64_t edit(const Batch *batch) {
    auto &velocities = registry_of(batch).storage<Velocity>();
    for (size_t i = 0; i < batch->count; i++)
        velocities.get(entity(batch, i)).x += int32_t(i);
    return 0;
}

int64_t iterate(const Batch *batch) {
    auto &registry = registry_of(batch);
    const auto drift = [](Position &at, const Velocity &by) {
        at.x += by.x;
        at.y += by.y;
    };
    if (std::as_const(registry).group_if_exists<const Position, const Velocity>())
        registry.group<Position, Velocity>().each(drift);
    else
        registry.view<Position, const Velocity>().each(drift);
    return 0;
}

int64_t checksum(const Batch *batch) {
    auto &registry = registry_of(batch);
    int64_t sum = 0;
    for (size_t i = 0; i < batch->count; i++) {
        if (!registry.valid(entity(batch, i)))
            continue;
        const auto [at, own] = registry.get<Position, Health>(entity(batch, i));
        sum +=
            int64_t(i + 1) * (at.x + 3 * at.y + own.hp) + registry.all_of<Poison>(entity(batch, i));
    }
    return sum;
}

// One type under many names: the same pools as for as many types, and far quicker to compile.
int64_t scatter(const Batch *batch) {
    auto &registry = registry_of(batch);
    int64_t sum = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const auto made = registry.create();
        for (entt::id_type part = 0; part < RARE_PARTS; part++)
            if (has_rare_part(batch->first + i, part))
                sum += registry.storage<Rare>(part).emplace(made, 7, 8).b;
    }
    return sum;
}

void *open_registry(bool grouped) {
    auto *registry = new entt::registry;
    if (grouped)
        static_cast<void>(registry->group<Position, Velocity>());
    return registry;
}

void tidy(void *world) { static_cast<entt::registry *>(world)->storage<entt::entity>().clear(); }

void close_registry(void *world) { delete static_cast<entt::registry *>(world); }

} // namespace

extern "C" __attribute__((visibility("default")))
const Crowd crowd = {create,   destroy, add_remove,    get,  edit,          iterate,
                     checksum, scatter, open_registry, tidy, close_registry};
