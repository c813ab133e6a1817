// Stands in for an MKL that goes wrong, to test that the race reports it: this one cannot plan in
// double precision, and its transforms in single write nothing.
#include <string.h>

#define RETURNS(name, status) \
    long name(void) { return status; }

RETURNS(DftiCreateDescriptor_s_1d, 0)
RETURNS(DftiCreateDescriptor_s_md, 0)
RETURNS(DftiCreateDescriptor_d_1d, 6)
RETURNS(DftiCreateDescriptor_d_md, 6)
RETURNS(DftiSetValue, 0)
RETURNS(DftiCommitDescriptor, 0)
RETURNS(DftiComputeForward, 0)
RETURNS(DftiComputeBackward, 0)
RETURNS(DftiFreeDescriptor, 0)

void MKL_Get_Version_String(char* text, int room) { strncpy(text, "Version 1.0 (faulty)", room); }
