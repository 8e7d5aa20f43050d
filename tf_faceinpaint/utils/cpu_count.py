"""The CPU count, and the default thread count for inference."""

import cv2

#: OpenCV's count respects container limits.
CPU_COUNT = cv2.getNumberOfCPUs()
#: The networks are too small to gain from more than 4 threads.
DEFAULT_THREAD_COUNT = min(4, CPU_COUNT)
