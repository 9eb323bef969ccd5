// SPDX-License-Identifier: GPL-2.0
#include "control/device.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/ltt_format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/message.h"

static noreturn void die_no_device(void)
{
	if (errno == EACCES || errno == EPERM)
		die("you may not open " LTT_DEVICE_PATH
		    ". Its mode should be 0666; a container must be given the device.");
	if (errno != ENOENT && errno != ENODEV && errno != ENXIO)
		die_errno("cannot open " LTT_DEVICE_PATH);
	if (!access(MODULE_FOLDER, F_OK))
		die("the ltt module is loaded, but " LTT_DEVICE_PATH
		    " is missing here. Mount devtmpfs on /dev, or give the device to this container.");
	die("the ltt module is not loaded (there is no " LTT_DEVICE_PATH
	    "). Load it with 'sudo modprobe ltt', or with 'make modules && sudo insmod build/kernel/ltt.ko' in ltt's source.");
}

int device_fd(void)
{
	struct ltt_features features = { .size = sizeof(features) };
	static int fd = -1;

	if (fd >= 0)
		return fd;
	fd = open(LTT_DEVICE_PATH, O_RDWR | O_CLOEXEC | O_NOCTTY);
	if (fd < 0)
		die_no_device();
	if (ioctl(fd, LTT_IOC_FEATURES, &features))
		die_errno(LTT_DEVICE_PATH " does not answer as ltt's device does");
	if (features.format_version != LTT_FORMAT_VERSION)
		die("the module writes format version %u, and this ltt reads only version %u. Use the ltt that came with the module.",
		    features.format_version, LTT_FORMAT_VERSION);
	return fd;
}
