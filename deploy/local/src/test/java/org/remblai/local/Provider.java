package org.remblai.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.remblai.common.json.Json;

/** A stand-in OIDC provider, which signs in whoever comes as a reader. */
final class Provider implements AutoCloseable {
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  final String url = "http://127.0.0.1:" + server.getAddress().getPort();
  private final KeyPair keys = KeyPairGenerator.getInstance("RSA").generateKeyPair();

  Provider() throws IOException, GeneralSecurityException {
    RSAPublicKey key = (RSAPublicKey) keys.getPublic();
    String reader = token("remblai", "remblai-read");
    serve(
        "/.well-known/openid-configuration",
        Map.of(
            "issuer",
            url,
            "jwks_uri",
            url + "/keys",
            "authorization_endpoint",
            url + "/sign-in",
            "token_endpoint",
            url + "/token"));
    serve(
        "/keys",
        Map.of(
            "keys",
            List.of(
                Map.of(
                    "kty",
                    "RSA",
                    "kid",
                    "1",
                    "n",
                    encoded(key.getModulus().toByteArray()),
                    "e",
                    encoded(key.getPublicExponent().toByteArray())))));
    serve("/token", Map.of("id_token", reader, "access_token", reader, "token_type", "Bearer"));
    server.createContext(
        "/sign-in",
        exchange -> {
          Map<String, String> asked = new HashMap<>();
          for (String pair : exchange.getRequestURI().getQuery().split("&", -1)) {
            asked.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
          }
          exchange
              .getResponseHeaders()
              .add("Location", asked.get("redirect_uri") + "?code=1&state=" + asked.get("state"));
          exchange.sendResponseHeaders(302, -1);
          exchange.close();
        });
    server.start();
  }

  String token(String audience, String role) throws GeneralSecurityException {
    long now = Instant.now().getEpochSecond();
    String signed =
        encoded(Json.bytes(Map.of("alg", "RS256", "kid", "1")))
            + "."
            + encoded(
                Json.bytes(
                    Map.of(
                        "iss",
                        url,
                        "sub",
                        "someone",
                        "aud",
                        audience,
                        "iat",
                        now,
                        "exp",
                        now + 600,
                        "groups",
                        List.of(role))));
    Signature signature = Signature.getInstance("SHA256withRSA");
    signature.initSign(keys.getPrivate());
    signature.update(signed.getBytes(UTF_8));
    return signed + "." + encoded(signature.sign());
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(String path, Object json) {
    server.createContext(
        path,
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          exchange.getResponseHeaders().add("Content-Type", "application/json");
          exchange.sendResponseHeaders(200, 0);
          Json.MAPPER.writeValue(exchange.getResponseBody(), json);
        });
  }

  private static String encoded(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
