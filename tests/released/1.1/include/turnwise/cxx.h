/* The macros again, for C++20, which has no _Generic and cannot point at a compound literal.
 * plugin.h includes this. What differs from C:
 *   - Name a descriptor's members in the order of its struct.
 *   - What TW_DESC, TW_REQUEST, TW_SCHEMA and TW_ARGS make lasts only to the end of the statement.
 *   - TW_RUN takes `.params` and `.param_count` apart, not as TW_ARGS.
 *   - No exception may leave a callback. */
#ifndef TURNWISE_CXX_H
#define TURNWISE_CXX_H
#ifdef __cplusplus

#include "content.h"
#include "id.h"

#include <type_traits>

/* To leave a descriptor's member out is to ask for its default. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

template <class T> const T *tw_address_(const T &value) { return &value; }
template <class T, size_t N> T *tw_items_(T (&&items)[N]) { return items; }
template <class T, size_t N> char (&tw_count_(T (&&items)[N]))[N];

template <class T> constexpr tw_type tw_type_of_() {
    return std::is_same_v<T, int8_t>      ? TW_INT8
           : std::is_same_v<T, uint8_t>   ? TW_UINT8
           : std::is_same_v<T, int16_t>   ? TW_INT16
           : std::is_same_v<T, uint16_t>  ? TW_UINT16
           : std::is_same_v<T, int32_t>   ? TW_INT32
           : std::is_same_v<T, int64_t>   ? TW_INT64
           : std::is_same_v<T, uint64_t>  ? TW_UINT64
           : std::is_same_v<T, bool>      ? TW_BOOL
           : std::is_same_v<T, tw_cell>   ? TW_CELL
           : std::is_same_v<T, tw_object> ? TW_OBJECT
                                          : TW_NO_TYPE;
}

struct tw_field_rest_ {
    tw_value initial;
    const char *spec, *was;
};

template <class Type, class Member>
tw_field_desc tw_field_(const char *name, uint32_t offset, tw_field_rest_ rest) {
    static_assert(std::is_trivially_copyable_v<Type>, "the host copies a part as bytes");
    return {.size = sizeof(tw_field_desc),
            .type = rest.spec ? TW_NO_TYPE : tw_type_of_<Member>(),
            .name = name,
            .offset = offset,
            .width = sizeof(Member),
            .spec = rest.spec,
            .was = rest.was,
            .initial = rest.initial};
}

template <size_t N> struct tw_literal_ {
    char text[N]{};
    constexpr tw_literal_(const char (&given)[N]) {
        for (size_t i = 0; i < N; i++)
            text[i] = given[i];
    }
};

/* gcc cannot put a static of a template or of an inline function in a section, so in C++ each
 * record of a TW_ID joins a list as the plugin loads. */
struct tw_listed_id_ : tw_id_record_ {
    tw_listed_id_(tw_space its_space, const char *its_text, const char *its_place) noexcept
        : tw_id_record_{its_text, its_place, its_space, 0, tw_cxx_ids_} {
        tw_cxx_ids_ = this;
    }
};
template <tw_space space, tw_literal_ literal, tw_literal_ place>
__attribute__((visibility("hidden"))) inline tw_listed_id_ tw_listed_record_{space, literal.text,
                                                                             place.text};

#undef TW_ARGS
#undef TW_DESC
#undef TW_FIELD
#undef TW_FIELD_AS
#undef TW_FOUND_ID_
#undef TW_MEMBER_
#undef TW_SCHEMA
#undef TW_SETTINGS

#define TW_ARGS(...) tw_items_<tw_arg>({__VA_ARGS__}), sizeof(tw_count_<tw_arg>({__VA_ARGS__}))
#define TW_FOUND_ID_(space, text) (tw_listed_record_<space, text, TW_SOURCE_PLACE_>.id)
#define TW_DESC(Type, ...) tw_address_(Type{.size = sizeof(Type), __VA_ARGS__})
#define TW_MEMBER_(Type, member, ...)                                                              \
    (tw_field_<Type, decltype(Type::member)>(#member, offsetof(Type, member), {__VA_ARGS__}))
#define TW_FIELD(Type, member, ...) TW_MEMBER_(Type, member, .initial = __VA_ARGS__)
#define TW_FIELD_AS(Type, member, ...) TW_MEMBER_(Type, member, .spec = __VA_ARGS__)
#define TW_SCHEMA(Type, ...)                                                                       \
    (tw_schema{sizeof(Type), sizeof(tw_count_<tw_field_desc>({__VA_ARGS__})),                      \
               tw_items_<tw_field_desc>({__VA_ARGS__})})
#define TW_SETTINGS(tw, Type, ...)                                                                 \
    (tw)->content->declare_settings(tw, tw_address_(TW_SCHEMA(Type, __VA_ARGS__)))

extern "C" __attribute__((visibility("default"))) void tw_setup(tw_ctx *tw);

#endif
#endif
