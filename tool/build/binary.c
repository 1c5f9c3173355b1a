#include "tool/build/binary.h"

// All the debug information is in the file itself. The standard search would also ask the network.
static int find_no_debug_file(Dwfl_Module *module, void **user, const char *name, Dwarf_Addr base,
                              const char *path, const char *link, GElf_Word checksum, char **found) {
    (void)module, (void)user, (void)name, (void)base, (void)path, (void)link, (void)checksum, (void)found;
    return -1;
}

bool binary_open(binary *file, const char *path, uintptr_t base, failure *why) {
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_no_debug_file,
                                             .section_address = dwfl_offline_section_address};
    file->session = dwfl_begin(&callbacks);
    file->module = base ? dwfl_report_elf(file->session, path, path, -1, base, true)
                        : dwfl_report_offline(file->session, path, path, -1);
    if (!file->module || dwfl_report_end(file->session, NULL, NULL) != 0) {
        failure_set(why, "%s: cannot be read: %s; delete its folder and try again", path, dwfl_errmsg(-1));
        binary_close(file);
    }
    return file->module != NULL;
}

void binary_close(binary *file) {
    dwfl_end(file->session);
    *file = (binary){0};
}
