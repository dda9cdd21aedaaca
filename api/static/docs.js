/* global SwaggerUIBundle */
// Without a validator, the page calls no other host.
SwaggerUIBundle({ url: "openapi.json", dom_id: "#api", validatorUrl: null, tryItOutEnabled: true });
