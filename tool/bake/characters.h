// Finding the characters that a game may draw, so that its fonts need hold no others.
#pragma once

#include "tool/import/importer.h"

/// Notes the characters of any text file, spelt out or escaped as in C, JSON or XML. It runs beside the
/// importer that claims the file.
extern const importer characters_importer;
