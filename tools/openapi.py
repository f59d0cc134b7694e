"""Print the API's OpenAPI document."""

import json

from atoll.web.app import create_app

if __name__ == "__main__":
    print(json.dumps(create_app().openapi(), indent=1))
