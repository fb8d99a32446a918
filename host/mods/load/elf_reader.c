#include "mods/load/elf_reader.h"

/* The linker's name for this program's own header. */
extern const FileHeader __ehdr_start; // NOLINT(bugprone-reserved-identifier)

static const char cut_short[] = "it is cut short or damaged; build or copy it again";

static bool within(uint64_t offset, uint64_t length, size_t size) {
    return offset <= size && length <= size - offset;
}

FileHeader elf_file_header(const void *bytes) {
    FileHeader header;
    memcpy(&header, bytes, sizeof header);
    return header;
}

SegmentHeader elf_segment_at(const void *bytes, size_t index) {
    SegmentHeader segment;
    memcpy(&segment, (const char *)bytes + elf_file_header(bytes).e_phoff + index * sizeof segment,
           sizeof segment);
    return segment;
}

static SectionHeader elf_section_at(const void *bytes, size_t index) {
    SectionHeader section;
    memcpy(&section, (const char *)bytes + elf_file_header(bytes).e_shoff + index * sizeof section,
           sizeof section);
    return section;
}

static bool is_whole(const void *bytes, size_t size) {
    const FileHeader header = elf_file_header(bytes);
    if (header.e_phentsize != sizeof(SegmentHeader) ||
        header.e_shentsize != sizeof(SectionHeader) ||
        !within(header.e_phoff, header.e_phnum * sizeof(SegmentHeader), size) ||
        !within(header.e_shoff, header.e_shnum * sizeof(SectionHeader), size) ||
        header.e_shstrndx >= header.e_shnum)
        return false;
    for (size_t i = 0; i < header.e_phnum; i++) {
        const SegmentHeader segment = elf_segment_at(bytes, i);
        if (!within(segment.p_offset, segment.p_filesz, size))
            return false;
    }
    const SectionHeader names = elf_section_at(bytes, header.e_shstrndx);
    for (size_t i = 0; i < header.e_shnum; i++) {
        const SectionHeader section = elf_section_at(bytes, i);
        if ((section.sh_type != SHT_NOBITS && !within(section.sh_offset, section.sh_size, size)) ||
            section.sh_name >= names.sh_size)
            return false;
    }
    return names.sh_type == SHT_STRTAB &&
           ((const char *)bytes)[names.sh_offset + names.sh_size - 1] == '\0';
}

const char *elf_problem(const void *bytes, size_t size) {
    if (size && memcmp(bytes, ELFMAG, LESSER(size, SELFMAG)) != 0)
        return "it is not a plugin, nor any shared object; build it with cc -shared -fPIC";
    if (size < sizeof(FileHeader))
        return cut_short;
    const FileHeader header = elf_file_header(bytes);
    if (memcmp(header.e_ident, __ehdr_start.e_ident, EI_DATA + 1) != 0 ||
        header.e_machine != __ehdr_start.e_machine)
        return "it was built for another sort of machine; rebuild it on this one";
    if (header.e_type != ET_DYN)
        return "it is not a plugin, nor any shared object; link it with cc -shared -fPIC";
    return is_whole(bytes, size) ? NULL : cut_short;
}

bool elf_next_section(const void *bytes, const char *name, size_t *index, SectionHeader *section) {
    const FileHeader header = elf_file_header(bytes);
    const char *names = (const char *)bytes + elf_section_at(bytes, header.e_shstrndx).sh_offset;
    while (*index < header.e_shnum) {
        *section = elf_section_at(bytes, (*index)++);
        if (same(names + section->sh_name, name))
            return true;
    }
    return false;
}

/* A copy of the next section of that name, with a NUL after it; or null. */
static const char *next_section(Arena *arena, const void *bytes, const char *name, size_t *index,
                                size_t *size) {
    for (SectionHeader section; elf_next_section(bytes, name, index, &section);) {
        *size = section.sh_size;
        if (section.sh_type != SHT_NOBITS)
            return arena_slice(arena, (const char *)bytes + section.sh_offset, *size);
    }
    return NULL;
}

void embedded_strings_read(Arena *arena, const char *bytes, size_t size, Words *strings) {
    for (size_t at = 0; at < size; at += strlen(bytes + at) + 1)
        if (bytes[at])
            VEC_PUSH_IN(arena, *strings, bytes + at);
}

Words elf_strings(Arena *arena, const void *bytes, const char *section_name) {
    Words strings = {0};
    size_t size;
    const char *text;
    for (size_t i = 0; (text = next_section(arena, bytes, section_name, &i, &size));)
        embedded_strings_read(arena, text, size, &strings);
    return strings;
}

void embedded_files_read(Arena *arena, const char *bytes, size_t size, EmbeddedFiles *files) {
    for (size_t at = 0; at < size;) {
        const char *name = bytes + at;
        uint32_t length;
        at += strnlen(name, size - at) + 1;
        if (!*name || !within(at, sizeof length, size))
            continue;
        memcpy(&length, bytes + at, sizeof length);
        at += sizeof length;
        if (!within(at, length, size))
            return;
        VEC_PUSH_IN(arena, *files, (EmbeddedFile){name, bytes + at, length});
        at += length;
    }
}

void embedded_file_add(Text *all, const char *name, const Text *bytes) {
    const uint32_t length = (uint32_t)bytes->count;
    text_bytes(all, name, strlen(name) + 1);
    text_bytes(all, (const char *)&length, sizeof length);
    text_bytes(all, text_string(bytes), bytes->count);
}

EmbeddedFiles elf_files(Arena *arena, const void *bytes, const char *section_name) {
    EmbeddedFiles files = {0};
    size_t size;
    const char *text;
    for (size_t i = 0; (text = next_section(arena, bytes, section_name, &i, &size));)
        embedded_files_read(arena, text, size, &files);
    return files;
}

ElfTable elf_table(const void *bytes, uint32_t type) {
    const size_t count = elf_file_header(bytes).e_shnum;
    for (size_t i = 0; i < count; i++) {
        const SectionHeader section = elf_section_at(bytes, i);
        if (section.sh_type != type || section.sh_link >= count)
            continue;
        const SectionHeader strings = elf_section_at(bytes, section.sh_link);
        if (strings.sh_type == SHT_STRTAB)
            return (ElfTable){section.sh_offset, section.sh_size, strings.sh_offset,
                              strings.sh_size};
    }
    return (ElfTable){0};
}

bool elf_entry(const void *bytes, const ElfTable *table, size_t at, void *entry, size_t size) {
    if (!within(at, size, table->size))
        return false;
    memcpy(entry, (const char *)bytes + table->offset + at, size);
    return true;
}

const char *elf_string(const void *bytes, const ElfTable *table, uint64_t at) {
    const char *strings = (const char *)bytes + table->strings;
    return at < table->strings_size && memchr(strings + at, '\0', table->strings_size - (size_t)at)
               ? strings + at
               : "";
}

Words elf_dynamic_strings(Arena *arena, const void *bytes, int tag) {
    const ElfTable table = elf_table(bytes, SHT_DYNAMIC);
    Words strings = {0};
    ElfW(Dyn) entry;
    for (size_t at = 0; elf_entry(bytes, &table, at, &entry, sizeof entry); at += sizeof entry)
        if (entry.d_tag == tag)
            VEC_PUSH_IN(arena, strings,
                        arena_string(arena, elf_string(bytes, &table, entry.d_un.d_val)));
    return strings;
}

ElfSymbols elf_symbols(Arena *arena, const void *bytes, uint32_t table_type) {
    const ElfTable table = elf_table(bytes, table_type);
    ElfSymbols symbols = {0};
    ElfW(Sym) entry;
    for (size_t at = 0; elf_entry(bytes, &table, at, &entry, sizeof entry); at += sizeof entry)
        VEC_PUSH_IN(arena, symbols,
                    (ElfSymbol){elf_string(bytes, &table, entry.st_name), entry.st_value,
                                entry.st_size, entry.st_shndx != SHN_UNDEF,
                                ELF64_ST_TYPE(entry.st_info) == STT_OBJECT});
    return symbols;
}

ElfSymbols elf_imports(Arena *arena, const void *bytes) {
    const ElfSymbols symbols = elf_symbols(arena, bytes, SHT_DYNSYM);
    ElfSymbols imports = {0};
    for (size_t i = 0; i < elf_file_header(bytes).e_shnum; i++) {
        const SectionHeader section = elf_section_at(bytes, i);
        const ElfTable table = {.offset = section.sh_offset, .size = section.sh_size};
        ElfW(Rel) entry; /* one with an addend begins alike */
        if ((section.sh_type != SHT_RELA && section.sh_type != SHT_REL) ||
            !(section.sh_flags & SHF_ALLOC) || section.sh_entsize < sizeof entry ||
            section.sh_entsize > section.sh_size)
            continue;
        for (size_t at = 0; elf_entry(bytes, &table, at, &entry, sizeof entry);
             at += section.sh_entsize) {
            const size_t k = sizeof(void *) == 8 ? ELF64_R_SYM((uint64_t)entry.r_info)
                                                 : ELF32_R_SYM(entry.r_info);
            if (k < symbols.count && !symbols.items[k].defined)
                VEC_PUSH_IN(arena, imports,
                            (ElfSymbol){.name = symbols.items[k].name, .address = entry.r_offset});
        }
    }
    return imports;
}
