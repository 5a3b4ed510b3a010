#include "data/scripts/words.h"

void wave(int times){ log(GREETING); }
