"""The game in WebKit and in Firefox, through Selenium. Playwright drives only its own builds."""
