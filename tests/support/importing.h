// Runs one importer on bytes from a fuzzer.
#pragma once

#include "tool/import/importer.h"

/// Writes `contents` as the file `part`, beside a 64 by 64 sheet.png and a key.png of its colours, and
/// imports the file `name` there.
void import_bytes(const importer *format, const char *name, const char *part, mni_bytes contents);
