#include "mods/load/elf_patch.h"

enum { LARGEST_PAGE = 65536 };

bool elf_weaken_unique_symbols(void *bytes) {
    const ElfTable table = elf_table(bytes, SHT_DYNSYM);
    bool any = false;
    ElfW(Sym) entry;
    for (size_t at = 0; elf_entry(bytes, &table, at, &entry, sizeof entry); at += sizeof entry) {
        if (ELF64_ST_BIND(entry.st_info) != STB_GNU_UNIQUE)
            continue;
        entry.st_info = (unsigned char)ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(entry.st_info));
        memcpy((char *)bytes + table.offset + at, &entry, sizeof entry);
        any = true;
    }
    return any;
}

/* The new names do not fit where the old ones are. So the strings get a longer copy, in a segment
 * that is added at the end of the file. That needs one more segment header, so they go there too.
 */
typedef struct Rewrite {
    const Text *old;
    Text new;
    Text strings;
    const Renamings *renamings;
} Rewrite;

/* Where a name is among the new strings. */
static uint32_t renamed(Rewrite *rewrite, const ElfTable *table, uint64_t at) {
    EACH (renaming, *rewrite->renamings) {
        if (same(renaming->from, elf_string(rewrite->old->items, table, at))) {
            const size_t place = rewrite->strings.count;
            text_bytes(&rewrite->strings, renaming->to, strlen(renaming->to) + 1);
            return (uint32_t)place;
        }
    }
    return (uint32_t)at;
}

/* Versions of symbols are asked for by the library's name too. */
static void rename_in_versions(Rewrite *rewrite) {
    const ElfTable table = elf_table(rewrite->old->items, SHT_GNU_verneed);
    ElfW(Verneed) entry;
    for (size_t at = 0; elf_entry(rewrite->old->items, &table, at, &entry, sizeof entry);
         at = entry.vn_next >= sizeof entry ? at + entry.vn_next : table.size) {
        entry.vn_file = renamed(rewrite, &table, entry.vn_file);
        memcpy(rewrite->new.items + table.offset + at, &entry, sizeof entry);
    }
}

static void rename_in_dynamic(Rewrite *rewrite, const ElfTable *table, uint64_t strings_address) {
    ElfW(Dyn) entry;
    size_t size_at = 0;
    for (size_t at = 0; elf_entry(rewrite->old->items, table, at, &entry, sizeof entry);
         at += sizeof entry) {
        if (entry.d_tag == DT_NEEDED || entry.d_tag == DT_SONAME)
            entry.d_un.d_val = renamed(rewrite, table, entry.d_un.d_val);
        else if (entry.d_tag == DT_STRTAB)
            entry.d_un.d_ptr = strings_address;
        else if (entry.d_tag == DT_STRSZ)
            size_at = table->offset + at;
        memcpy(rewrite->new.items + table->offset + at, &entry, sizeof entry);
    }
    entry = (ElfW(Dyn)){DT_STRSZ, {rewrite->strings.count}};
    if (size_at)
        memcpy(rewrite->new.items + size_at, &entry, sizeof entry);
}

static uint64_t next_page(uint64_t place) { return (place / LARGEST_PAGE + 1) * LARGEST_PAGE; }

static uint64_t end_in_memory(const void *bytes) {
    uint64_t end = 0;
    for (size_t i = 0; i < elf_file_header(bytes).e_phnum; i++) {
        const SegmentHeader segment = elf_segment_at(bytes, i);
        end = segment.p_type == PT_LOAD ? GREATER(end, segment.p_vaddr + segment.p_memsz) : end;
    }
    return end;
}

static void append_segment(Rewrite *rewrite, uint64_t address, size_t headers_size) {
    Text *new = &rewrite->new;
    FileHeader header = elf_file_header(rewrite->old->items);
    SegmentHeader added = {.p_type = PT_LOAD,
                           .p_flags = PF_R,
                           .p_offset = next_page(new->count),
                           .p_vaddr = address,
                           .p_paddr = address,
                           .p_align = LARGEST_PAGE};
    added.p_filesz = added.p_memsz = headers_size + rewrite->strings.count;
    VEC_REACH(*new, added.p_offset - 1);
    for (size_t i = 0; i < header.e_phnum; i++) {
        SegmentHeader segment = elf_segment_at(rewrite->old->items, i);
        if (segment.p_type == PT_PHDR) {
            segment.p_offset = added.p_offset;
            segment.p_vaddr = segment.p_paddr = address;
            segment.p_filesz = segment.p_memsz = headers_size;
        }
        text_bytes(new, (const char *)&segment, sizeof segment);
    }
    text_bytes(new, (const char *)&added, sizeof added);
    text_bytes(new, rewrite->strings.items, rewrite->strings.count);
    header.e_phoff = added.p_offset;
    header.e_phnum++;
    memcpy(new->items, &header, sizeof header);
}

void elf_rename_libraries(Text *bytes, const Renamings *renamings) {
    const ElfTable dynamic = elf_table(bytes->items, SHT_DYNAMIC);
    const uint64_t address = next_page(end_in_memory(bytes->items));
    const size_t headers_size =
        (elf_file_header(bytes->items).e_phnum + 1U) * sizeof(SegmentHeader);
    Rewrite rewrite = {.old = bytes, .renamings = renamings};
    text_bytes(&rewrite.new, bytes->items, bytes->count);
    text_bytes(&rewrite.strings, bytes->items + dynamic.strings, dynamic.strings_size);
    rename_in_versions(&rewrite);
    rename_in_dynamic(&rewrite, &dynamic, address + headers_size);
    append_segment(&rewrite, address, headers_size);
    VEC_FREE(rewrite.strings);
    VEC_FREE(*bytes);
    *bytes = rewrite.new;
}
