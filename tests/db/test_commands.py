import json

from click.testing import CliRunner

from graphwords.cli import main


def run(*arguments):
    return CliRunner().invoke(main, ["db", *map(str, arguments), "--format", "json"])


def test_start_and_status_report_a_running_server_without_its_password(server):
    started = run("start", "--db", server.folder)
    assert json.loads(started.stdout) == [server.status()]
    assert server.password not in started.output
    assert server.status() in json.loads(run("status").stdout)


def test_stopping_what_does_not_run_is_no_error(tmp_path):
    stopped = run("stop")
    assert (stopped.exit_code, json.loads(stopped.stdout)[0]["running"]) == (0, False)
    assert "db status" in stopped.stderr
    assert not list(tmp_path.iterdir())


def test_a_uri_is_not_ours_to_stop(server, server_uri):
    refused = run("stop", "--db", server_uri)
    assert (refused.exit_code, refused.stderr.count("\n")) == (1, 1)
    assert server.status()["running"]
