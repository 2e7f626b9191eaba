package org.remblai.service.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import org.remblai.common.json.Json;

/** Makes the routes write JSON as the events and the command line do. */
@Singleton
class JsonMapping {
  @Produces
  @Singleton
  ObjectMapper mapper() {
    return Json.MAPPER;
  }
}
