"""Print the API's OpenAPI document."""

import json

from atoll.web.app import create_app
from atoll.web.site import Site

if __name__ == "__main__":
    print(json.dumps(create_app(None, Site()).openapi(), indent=1))
