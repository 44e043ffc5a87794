"""The HashiCorp provider's backend, made to report a Vault that does not answer."""

from airflow.providers.hashicorp.secrets.vault import VaultBackend
from airflow.sdk.exceptions import AirflowSecretsBackendAccessDenied
from hvac.exceptions import VaultDown, VaultError


class VaultUnavailable(AirflowSecretsBackendAccessDenied):
    """Airflow hides every other kind of error, asks the next store, and ends with "isn't defined"."""


class StrictVaultBackend(VaultBackend):
    def get_conn_value(self, conn_id: str, team_name: str | None = None) -> str | None:
        try:
            return super().get_conn_value(conn_id, team_name)
        except (VaultError, OSError) as error:
            if isinstance(error, VaultDown) and "sealed" in str(error):
                trouble = "is sealed; unseal it"
            else:
                trouble = f"{'refused' if isinstance(error, VaultError) else 'is unreachable'}: {error}"
            raise VaultUnavailable(
                f"cannot read the connection {conn_id}: Vault at {self.vault_client.url} {trouble}"
            ) from None
