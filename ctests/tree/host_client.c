// Succeeds if rocFFT has the version that its header states, and transforms the host's own memory.

#include <rocfft/rocfft-version.h>
#include <rocfft/rocfft.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int versions_agree(void) {
    char reported[30], stated[30];
    const int length = snprintf(stated, sizeof stated, "%d.%d.%d.", rocfft_version_major,
                                rocfft_version_minor, rocfft_version_patch);
    return rocfft_get_version_string(reported, sizeof reported) == rocfft_status_success &&
           strncmp(reported, stated, length) == 0;
}

static int transforms(void) {
    double points[2][2] = {{3, 1}, {1, 2}};
    void* buffer = points;
    const size_t length = 2;
    rocfft_plan plan;
    if (rocfft_plan_create(&plan, rocfft_placement_inplace, rocfft_transform_type_complex_forward,
                           rocfft_precision_double, 1, &length, 1, NULL) ||
        rocfft_execute(plan, &buffer, NULL, NULL) || rocfft_plan_destroy(plan)) {
        return 0;
    }
    return points[0][0] == 4 && points[0][1] == 3 && points[1][0] == 2 && points[1][1] == -1;
}

int main(void) { return versions_agree() && transforms() ? EXIT_SUCCESS : EXIT_FAILURE; }
