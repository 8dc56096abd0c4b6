"""Judging by file, on a cluster of its own: the judge is the whole server's."""

from tests.cluster.running import running
from tests.server.test_judging_settings import judged_by_file
from veedor_app.api import replay


def test_a_clusters_audit_by_file_has_the_results_of_a_live_one(
    tmp_path, kafka, mongo, judge, audited
):
    with running("filed", tmp_path, kafka, mongo, judge, {}, "", JUDGE_URL="file") as site:
        bundle = judged_by_file(site, tmp_path)
    assert replay(bundle).results_sha256 == audited.content()["results_sha256"]
    assert judge.requests == []
