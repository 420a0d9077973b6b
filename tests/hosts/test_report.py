"""The HTML report, in a real browser."""

import html
import json
import re
import shutil
import subprocess

import pytest
from support.fleet_events import events_of
from support.lab import write

from provisioner.report.page import Page

pytestmark = [pytest.mark.hosts, pytest.mark.skipif(not shutil.which("chromium"), reason="it needs Debian's chromium")]
# The report allows no script of its own, so a page around it does the looking.
FRAME = """
    <iframe src="report.html" width="1200" onload="
      const page = this.contentDocument, all = selector => [...page.querySelectorAll(selector)];
      document.body.textContent = JSON.stringify({
        text: page.body.innerText, headings: all('h2').map(heading => heading.firstChild.data.trim()),
        foreign: all('img, script, link, iframe, object').length
          + this.contentWindow.performance.getEntriesByType('resource').length,
        lanes: all('.lane').length, narrowest: Math.min(...all('.lane span').map(bar => bar.offsetWidth)),
        overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth})"></iframe>
"""


def in_browser(folder):
    flags = ["--headless", "--no-sandbox", "--allow-file-access-from-files", "--host-resolver-rules=MAP * ~NOTFOUND"]
    argv = ["chromium", *flags, f"--user-data-dir={folder}/profile", "--dump-dom", write(folder / "frame.html", FRAME)]
    dom = subprocess.run(argv, capture_output=True, text=True, check=True).stdout
    return json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))


def test_a_real_run_with_a_diff_and_hostile_output(lab, host):
    write(host.home / "f", "old\n")
    tasks = """
        - copy: {content: "<b>new</b>\\n", dest: ~/f}
        - {copy: {content: unspeakable, dest: ~/g}, no_log: true}
        - shell: printf '<script>document.body.remove()</script> \\033[31m&amp;'; exit 1
    """
    ran = lab.tasks(tasks, "--report", lab.folder / "report.html").failed()
    seen = in_browser(lab.folder)
    assert "-old\n+<b>new</b>" in seen["text"] and "-old" not in ran.text
    assert r"<script>document.body.remove()</script> \x1b[31m&amp;" in seen["text"]
    assert seen["foreign"] == 0 and "unspeakable" not in (lab.folder / "report.html").read_text()
    lab.tasks(tasks, "--report", lab.config).failed("is no report", status=2)


def test_200_hosts(tmp_path):
    page = Page(tmp_path / "report.html")
    page.started -= 400
    for event in events_of(200):
        page(event)
    page.close()
    seen = in_browser(tmp_path)
    assert seen["headings"] == ["Failures", "Findings", "Versions", "Changes", "Timeline"]
    assert (seen["lanes"], seen["foreign"], seen["overflow"]) == (200, 0, 0) and seen["narrowest"] >= 3
    assert seen["text"].count("has nvcc 11.2") == 1
