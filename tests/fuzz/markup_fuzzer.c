#include "fuzz/transcripts.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_formats("trs ttml folker eaf ass", data, size);
}
