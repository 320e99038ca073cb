"""`ledgerdemain doctor`: it changes nothing, and says how to mend what it finds."""

import asyncio
import sys
import time

from bot.doctor.application import examine_application
from bot.doctor.disk import examine_backups, examine_database
from bot.doctor.findings import Finding, Verdict
from bot.settings import HostSettings


def doctor(settings: HostSettings) -> None:
    findings = [
        *asyncio.run(examine_application(settings.token)),
        examine_database(settings.path),
        examine_backups(settings.path, settings.backup_days, int(time.time())),
        _examine_privacy_policy(settings),
    ]
    for finding in findings:
        print(finding)
    if any(finding.verdict is Verdict.FAULT for finding in findings):
        sys.exit(1)


def _examine_privacy_policy(settings: HostSettings) -> Finding:
    if settings.privacy_policy:
        return Finding(Verdict.OK, f"/help links to the privacy policy {settings.privacy_policy}")
    return Finding(
        Verdict.WARNING,
        "/help has no privacy policy, which Discord's terms require.",
        "Publish one, such as docs/privacy.md, and put its address in LEDGERDEMAIN_PRIVACY_POLICY.",
    )
