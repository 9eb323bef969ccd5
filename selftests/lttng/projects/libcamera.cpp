// SPDX-License-Identifier: GPL-2.0
/* Hits those of libcamera's tracepoints that need no camera. */
#include "libcamera/internal/tracepoints.h"

/* The provider needs this from the rest of libcamera, for an event that is not hit here. */
const libcamera::FrameMetadata &libcamera::FrameBuffer::metadata() const
{
	abort();
}

int main()
{
	LIBCAMERA_TRACEPOINT_IPA_BEGIN(vimc, configure);
	/* This instance's argument differs from its class's, so it gives no event. */
	LIBCAMERA_TRACEPOINT(request_cancel, nullptr);
	LIBCAMERA_TRACEPOINT_IPA_END(vimc, configure);
	return 0;
}
