/* The panel `cards`, which draws every pile on a table, and the behaviour `pause`. */
#ifndef CARDS_TABLE_H
#define CARDS_TABLE_H

#include "packs.h"

void table_declare(tw_ctx *tw, const Packs *packs);

#endif
