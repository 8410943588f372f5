"""A pytest plugin that fails whatever is skipped, unless it is for want of the outside data."""

import pytest


def _failed_if_skipped(report):
    if report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"This must not be skipped: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    is_for_data = report.when == "setup" and "data_dir" in item.fixturenames
    return report if is_for_data else _failed_if_skipped(report)
