"""The manifests, against a real API server. It has no nodes, so no pod runs."""

import secrets
from contextlib import ExitStack

import pytest
import yaml
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from deploy.local.processes import LOOPBACK, Child, free_ports, listening
from tests.deploy.tools import kustomized, manifests, run, tool
from veedor_app.wiring import SERVICES, routes

APPLY = ("apply", "--validate=strict", "--warnings-as-errors", "-f", "-")


def etcd_in(folder, port, peer_port):
    clients, peers = (f"http://{LOOPBACK}:{each}" for each in (port, peer_port))
    flags = {
        "data-dir": folder / "etcd",
        "listen-client-urls": clients,
        "advertise-client-urls": clients,
        "listen-peer-urls": peers,
        "initial-advertise-peer-urls": peers,
        "initial-cluster": f"default={peers}",
    }
    return server("etcd", flags, folder)


def api_server_in(folder, port, etcd_port, token):
    key = ec.generate_private_key(ec.SECP256R1()).private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.TraditionalOpenSSL,
        serialization.NoEncryption(),
    )
    (folder / "accounts.key").write_bytes(key)
    (folder / "tokens.csv").write_text(f"{token},tester,1,system:masters\n", encoding="ascii")
    flags = {
        "etcd-servers": f"http://{LOOPBACK}:{etcd_port}",
        "bind-address": LOOPBACK,
        "advertise-address": LOOPBACK,
        "endpoint-reconciler-type": "none",
        "secure-port": port,
        "cert-dir": folder,
        "token-auth-file": folder / "tokens.csv",
        "authorization-mode": "RBAC",
        "service-cluster-ip-range": "10.96.0.0/24",
        "service-account-issuer": "veedor-test",
        "service-account-key-file": folder / "accounts.key",
        "service-account-signing-key-file": folder / "accounts.key",
        # No controller is there to make a namespace's default account.
        "disable-admission-plugins": "ServiceAccount",
    }
    return server("kube-apiserver", flags, folder)


def server(name, flags, folder):
    return Child(
        [tool(name), *(f"--{k}={v}" for k, v in flags.items())], folder / f"{name}.log", {}
    )


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    folder, token = tmp_path_factory.mktemp("kubernetes"), secrets.token_hex(16)
    port, etcd_port, peer_port = free_ports(3)
    (folder / "config").touch()
    login = [f"--kubeconfig={folder / 'config'}", f"--cache-dir={folder / 'cache'}"]
    login += [f"--server=https://{LOOPBACK}:{port}", f"--token={token}"]
    login += [f"--certificate-authority={folder / 'apiserver.crt'}", "--namespace=veedor"]

    def ask(*arguments, stdin=""):
        return run(tool("kubectl"), *login, *arguments, stdin=stdin)

    etcd = etcd_in(folder, etcd_port, peer_port)
    api = api_server_in(folder, port, etcd_port, token)
    with ExitStack() as stack:
        stack.callback(etcd.kill)
        stack.callback(api.kill)
        etcd.start(lambda: listening(etcd_port))
        api.start(lambda: listening(port) and ask("get", "--raw=/readyz").returncode == 0)
        namespace = ask(*APPLY, stdin=yaml.safe_dump(manifests("Namespace")["veedor"]))
        assert namespace.returncode == 0, namespace.stderr
        yield ask


def templates():
    job = manifests("CronJob")["rebuild"]["spec"]["jobTemplate"]
    owners = manifests("Deployment") | {"rebuild": job}
    return {name: owner["spec"]["template"] for name, owner in owners.items()}


def pod(name, template):
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": template["spec"]}


def test_the_server_takes_every_manifest_with_no_warning(kubectl):
    applied = kubectl(*APPLY, stdin=kustomized())
    assert (applied.returncode, applied.stderr) == (0, "")
    listed = kubectl("get", "deployments", "-o", "name").stdout.split()
    assert listed == [f"deployment.apps/{name}" for name in sorted(SERVICES)]
    job = kubectl("create", "job", "rebuild", "--from=cronjob/rebuild")
    assert (job.returncode, job.stderr) == (0, "")


def test_every_pod_is_admitted_at_the_restricted_level(kubectl):
    pods = yaml.safe_dump_all(pod(*each) for each in templates().items())
    admitted = kubectl(*APPLY, "--dry-run=server", stdin=pods)
    assert (admitted.returncode, admitted.stdout.count("created")) == (0, 8), admitted.stderr


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("readinessProbe", "readynessProbe", "unknown field"),
        ("runAsNonRoot: true", "runAsNonRoot: false", 'violates PodSecurity "restricted'),
        ("memory: 2Gi", "memory: 2Mi", "must be less than or equal to memory limit"),
    ],
)
def test_the_server_refuses_a_broken_manifest(kubectl, right, wrong, complaint):
    broken = yaml.safe_dump(pod("broken", templates()["dossier"])).replace(right, wrong)
    refused = kubectl(*APPLY, "--dry-run=server", stdin=broken)
    assert refused.returncode == 1
    assert complaint in refused.stderr


def test_each_service_is_probed_limited_and_given_time_to_stop():
    for name in SERVICES:
        spec = templates()[name]["spec"]
        (container,) = spec["containers"]
        ports = {each["name"]: str(each["containerPort"]) for each in container["ports"]}
        assert container["args"][:2] == ["service", name]
        assert container["args"][-2:] == ["--ops-port", ports["ops"]]
        assert container["livenessProbe"]["httpGet"] == {"path": "/healthz", "port": "ops"}
        assert container["readinessProbe"]["httpGet"] == {"path": "/readyz", "port": "ops"}
        assert container["resources"]["limits"].keys() == {"cpu", "memory"}
        assert container["securityContext"]["readOnlyRootFilesystem"]
        assert spec["terminationGracePeriodSeconds"] > 35


def test_the_rebuild_runs_as_the_services_do():
    service, rebuild = (templates()[name]["spec"] for name in ("sampling", "rebuild"))
    for key in ("securityContext", "volumes"):
        assert rebuild[key] == service[key]
    for key in ("image", "envFrom", "volumeMounts", "securityContext"):
        assert rebuild["containers"][0][key] == service["containers"][0][key]


def test_each_key_goes_to_one_service_and_no_secret_is_committed():
    given = [
        (name, variable["valueFrom"]["secretKeyRef"]["key"])
        for name, template in sorted(templates().items())
        for variable in template["spec"]["containers"][0].get("env", [])
    ]
    assert given == [
        ("ingestion", "VEEDOR_SEALING_PUBLIC_KEY"),
        ("judging", "VEEDOR_JUDGE_API_KEY"),
        ("redaction", "VEEDOR_SEALING_PRIVATE_KEY"),
    ]
    assert manifests("Secret") == {}


def test_the_policies_that_select_each_pod():
    policies = manifests("NetworkPolicy")
    assert policies["deny-all"]["spec"] == {"podSelector": {}, "policyTypes": ["Ingress", "Egress"]}
    own = {"ingestion": {"api"}, "judging": {"model"}}
    for name, template in templates().items():
        labels = template["metadata"]["labels"].items()
        selecting = {
            policy
            for policy, manifest in policies.items()
            if manifest["spec"]["podSelector"].get("matchLabels", {}).items() <= labels
        }
        assert selecting == {"deny-all", "backend", "monitoring", *own.get(name, ())}


def test_a_service_scales_on_the_lag_of_its_own_topic():
    consumed = {(route.subscription.group, route.subscription.topic) for route in routes(1)}
    scalers = manifests("HorizontalPodAutoscaler")
    assert scalers
    for scaler in scalers.values():
        name, (metric,) = scaler["spec"]["scaleTargetRef"]["name"], scaler["spec"]["metrics"]
        assert (name, metric["external"]["metric"]["selector"]["matchLabels"]["topic"]) in consumed
        assert "replicas" not in manifests("Deployment")[name]["spec"]
