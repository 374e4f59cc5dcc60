# SPDX-License-Identifier: GPL-2.0 OR MIT
"""The parts of scripts/conform, which marks one driver, and of scripts/mark, which marks a class. See ../marking.md."""
