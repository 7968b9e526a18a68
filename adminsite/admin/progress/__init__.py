"""The pages that show how members are getting on."""
