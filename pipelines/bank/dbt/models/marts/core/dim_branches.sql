select branch_id, branch_name, region
from {{ ref('branches') }}
