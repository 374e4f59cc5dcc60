# SPDX-License-Identifier: GPL-2.0 OR MIT
"""The throwaway QEMU guest: its kernels, its file system and its run."""
