import json

import jsonschema
import pytest
import yaml

from tests.deploy.conftest import ROOT
from tests.support.manual import blocks

ENVIRONMENTS = ["dev", "staging", "prod"]
IMAGES = "--set=images.airflow=a:1,images.dbtRunner=d:1,images.ingest=i:1"


@pytest.fixture
def render(tool):
    def render(environment="prod", /, fails=False, **values):
        files = [f"--values=environments/{environment}/values.yaml", "--values=-"]
        command = ["template", "dayclose", "charts/dayclose", "--namespace=closes", IMAGES, *files]
        return tool("helm", *command, stdin=json.dumps(values), fails=fails)

    return render


def load(text):
    return list(filter(None, yaml.load_all(text, yaml.CSafeLoader)))


def named(text, kind):
    return {each["metadata"]["name"].removeprefix("dayclose-"): each for each in load(text) if each["kind"] == kind}


def phases(text):
    scheduler = named(text, "Deployment")["scheduler"]["spec"]["template"]
    return {
        name: pod["spec"]
        for name, pod in json.loads(scheduler["metadata"]["annotations"]["dayclose/pods"])["pods"].items()
    }


def every_pod(text):
    pods = [each["spec"] for each in named(text, "Pod").values()]
    workloads = [*named(text, "Deployment").values(), *named(text, "Job").values()]
    workloads += [each["spec"]["jobTemplate"] for each in named(text, "CronJob").values()]
    return [*pods, *(each["spec"]["template"]["spec"] for each in workloads), *phases(text).values()]


def variables(pod):
    return {each["name"]: each.get("value") for each in pod["containers"][0]["env"]}


@pytest.mark.parametrize("environment", ENVIRONMENTS)
def test_rendering_repeats_and_holds_no_secret_and_no_hook(render, environment):
    text = render(environment)
    assert text == render(environment)
    assert not named(text, "Secret")
    assert {each["metadata"].get("annotations", {}).get("helm.sh/hook") for each in load(text)} == {None, "test"}
    assert not any(word in text.lower() for word in ("fernet", "jwt_secret", "sql_alchemy_conn", "password"))


def test_the_development_chart_repeats_too(tool):
    command = ["template", "charts/dayclose-dev", "--values=environments/dev/services.yaml", IMAGES]
    text = tool("helm", *command)
    assert text == tool("helm", *command)
    assert not named(text, "Secret")


def test_prod_is_highly_available(render):
    text = render()
    for name in ("scheduler", "api-server", "triggerer"):
        deployment = named(text, "Deployment")[name]["spec"]
        pod = deployment["template"]["spec"]
        assert deployment["replicas"] >= 2
        assert named(text, "PodDisruptionBudget")[name]["spec"]["selector"] == deployment["selector"]
        assert [each["labelSelector"] for each in pod["topologySpreadConstraints"]] == [deployment["selector"]] * 2
        assert {"startupProbe", "livenessProbe"} <= pod["containers"][0].keys()


def test_every_pod_gets_requests_the_registry_and_the_ca_and_an_account_that_vault_knows(render):
    roles = yaml.safe_load((ROOT / "secrets/roles.yaml").read_text())
    pods = every_pod(render(images={"pullSecrets": ["registry"]}, caBundle="trust"))
    assert len(pods) == 22
    for pod in pods:
        assert pod["imagePullSecrets"] == [{"name": "registry"}]
        assert {"name": "ca-bundle", "configMap": {"name": "trust"}} in pod["volumes"]
        assert pod["containers"][0]["resources"]["requests"].keys() == {"cpu", "memory"}
        role = variables(pod)["DAYCLOSE_VAULT_ROLE"].removeprefix("dayclose-prod-")
        assert pod["serviceAccountName"] in roles[role]["service_accounts"]


def test_a_phase_has_its_own_placement_and_resources(render):
    build = {"nodeSelector": {"size": "large"}, "resources": {"limits": {"memory": "8Gi"}}}
    pods = phases(render(phases={"all": {"nodeSelector": {"size": "small"}}, "build": build}))
    assert (pods["build"]["nodeSelector"], pods["gate"]["nodeSelector"]) == ({"size": "large"}, {"size": "small"})
    assert [pods[name]["containers"][0]["resources"]["limits"]["memory"] for name in ("build", "gate")] == [
        "8Gi",
        "1Gi",
    ]
    assert not any(pod["automountServiceAccountToken"] for pod in pods.values())


def test_airflow_options_go_over_the_charts_own(render):
    config = {"core": {"parallelism": 1000000, "dags_are_paused_at_creation": True}, "fab": {"cookie_secure": False}}
    found = variables(named(render(airflow={"config": config}), "Deployment")["scheduler"]["spec"]["template"]["spec"])
    options = ("CORE__PARALLELISM", "CORE__DAGS_ARE_PAUSED_AT_CREATION", "FAB__COOKIE_SECURE", "CORE__EXECUTOR")
    assert [found[f"AIRFLOW__{option}"] for option in options] == ["1000000", "true", "false", "LocalExecutor"]


def test_beside_an_existing_airflow_none_is_installed_and_its_accounts_may_start_the_pods(render):
    text = render(existingAirflow={"namespace": "theirs", "serviceAccounts": ["worker"]})
    assert list(named(text, "Deployment")) == ["metrics"]
    assert not any(named(text, kind) for kind in ("Service", "Ingress", "PersistentVolumeClaim"))
    assert "AIRFLOW__" not in text
    (settings,) = named(text, "ConfigMap").values()
    assert settings["metadata"]["namespace"] == "theirs"
    assert json.loads(settings["data"]["pods.json"])["pools"]["eod"] == "dayclose_eod"
    worker = {"kind": "ServiceAccount", "name": "worker", "namespace": "theirs"}
    assert worker in named(text, "RoleBinding")["scheduler"]["subjects"]


def test_the_manuals_values_take_effect(render):
    users, egress = map(yaml.safe_load, blocks("deploying.md", "yaml"))
    assert "binh" in render(**users)
    assert "10.2.0.0/24" in render(**egress)


def test_a_changed_job_gets_a_new_name(render):
    before, after = named(render(), "Job"), named(render(pools={"adhoc": 9}), "Job")
    assert [name[:13] for name in after.keys() - before.keys()] == ["setup-airflow"]
    assert all(before[name] == after[name] for name in before.keys() & after.keys())


def test_only_waits_and_ingests_may_reach_the_sources(render):
    vault, core = ({"to": [{"ipBlock": {"cidr": f"192.0.2.{host}/32"}}]} for host in (1, 2))
    policies = named(render(networkPolicy={"egress": {"all": [vault], "sources": [core]}}), "NetworkPolicy")
    (reaching,) = [each["spec"] for each in policies.values() if core in each["spec"].get("egress", [])]
    assert reaching["podSelector"]["matchExpressions"][0]["values"] == ["wait", "ingest"]
    assert policies["closed"]["spec"]["ingress"] == []


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"pool": {}}, "'pool' not allowed"),
        ({"pools": {"eod": 0}}, "/pools/eod"),
        ({"environment": "*"}, "/environment"),
        ({"environment": ""}, "environment is required"),
        ({"vault": {"address": ""}}, "vault.address is required"),
        ({"airflow": {"users": {"ann": ["boss"]}}}, "/airflow/users/ann"),
        ({"airflow": {"config": {"core": {"fernet_key": "x"}}}}, "fernet_key"),
        ({"existingAirflow": {"namespace": "theirs"}}, "needs both namespace and serviceAccounts"),
        ({"networkPolicy": {"egress": {"sources": [{}]}}}, "egress.all is required"),
    ],
)
def test_a_mistake_in_the_values_is_named(render, values, message):
    assert message in render(fails=True, **values)


@pytest.mark.parametrize("environment", ENVIRONMENTS)
def test_flux_and_argo_cd_name_the_same_charts_and_files(tool, environment):
    folder = ROOT / "environments" / environment
    definitions = named(tool("flux", "install", "--export"), "CustomResourceDefinition").values()
    schemas = {
        (f"{each['spec']['group']}/{version['name']}", each["spec"]["names"]["kind"]): version["schema"][
            "openAPIV3Schema"
        ]
        for each in definitions
        for version in each["spec"]["versions"]
    }
    _, *resources = load((folder / "flux.yaml").read_text())
    for resource in resources:
        jsonschema.Draft4Validator(schemas[resource["apiVersion"], resource["kind"]]).validate(resource)
    charts = [each["spec"]["chart"]["spec"] for each in resources if each["kind"] == "HelmRelease"]
    sources = yaml.safe_load((folder / "argocd.yaml").read_text())["spec"]["sources"]
    for chart, source in zip(charts, sources, strict=True):
        assert chart["chart"] == source["path"]
        assert [f"/{path}" for path in chart["valuesFiles"][1:]] == source["helm"]["valueFiles"]
        assert tool("helm", "template", chart["chart"], IMAGES, *(f"--values={path}" for path in chart["valuesFiles"]))


def test_the_workflow_and_the_cluster_script_pass_their_linters(tool):
    assert tool("actionlint", *ROOT.glob(".github/workflows/*")) == ""
    assert tool("shellcheck", "tests/cluster/testcluster", "images/install.sh") == ""
