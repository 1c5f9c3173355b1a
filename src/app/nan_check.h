// Reports a NaN in the state: its bits differ between processors, so it would part two devices' hashes.
#pragma once

/// Looks through the state, and reports the first NaN by its field's name, once for each field table.
void mni_nan_check(void);
void mni_nan_check_close(void);
